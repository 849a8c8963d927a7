package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.assertFails;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.license.LicenseFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class MailedLicenseTest extends PublisherTestBase {
  private LicenseFile saved(byte[] mail) throws IOException {
    return LicenseFile.read(Files.write(fixture.folder.resolve("mail"), mail));
  }

  @Test
  void licenseAsMailsAndEditorsLeaveItReadsTheSame() throws IOException {
    LicenseFile license = fixture.issue();
    String text = license.text();
    String begin = "-----BEGIN CLASSVAULT LICENSE-----";
    String end = "-----END CLASSVAULT LICENSE-----";
    List<String> forms =
        List.of(
            "\ufeff" + text.replace("\n", "\r\n"),
            text.replace("\n", " \t\n\n"),
            text.replace("\n", " "),
            text.replace(" ", "\u00a0"),
            "Gr\u00fc\u00dfe,\n\n" + text + "\n-- \nSales\n",
            text.replace("\n", "\\n"),
            text + "Copy all from " + begin + " on.\n",
            "Copy from " + begin + " to " + end + ":\n" + text,
            text + text.replaceAll("(?m)^", "> ").substring(0, 500) + "\n> [...]\n",
            text.substring(0, 500) + "\nHere it is again:\n" + text,
            text.substring(0, 165) + text.substring(295) + text,
            text + fixture.issue().text().substring(0, 900),
            "Thanks!\n" + text + text.replaceAll("(?m)^", "> > "));
    for (String form : forms) {
      for (Charset charset : List.of(UTF_8, UTF_16)) {
        LicenseFile read = saved(form.getBytes(charset));
        assertThat(read.text()).isEqualTo(text);
      }
    }
  }

  @Test
  void secondLicenseIsNeverTakenForTheFirst() throws IOException {
    String first = fixture.issue().text();
    String quoted = fixture.issue().text().replaceAll("(?m)^", "> ");

    for (String mail : List.of(first + quoted, first.substring(0, 900) + "\n" + quoted)) {
      assertFails(
          Failure.BadData.class, "more than one license", () -> saved(mail.getBytes(UTF_8)));
    }
  }

  @Test
  void noPieceOfALicenseGivenAsAVariableIsShown() throws IOException {
    String text = fixture.issue().text();
    assertThat(LicenseFile.fromVariable(text).text()).isEqualTo(text);

    List<String> values = new ArrayList<>(text.lines().toList());
    values.add(text.substring(40));
    values.add(text.substring(0, text.length() - 10));
    values.add(text.replaceAll("-----.*-----", "").strip());
    values.add(Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
    for (String value : values) {
      assertThatThrownBy(() -> LicenseFile.fromVariable(value))
          .isInstanceOfAny(Failure.BadData.class, Failure.SetUp.class)
          .hasMessageFindingMatch("not shown|it has no line")
          .message()
          .doesNotContainPattern("[A-Za-z0-9+/]{12}");
    }
    assertFails(
        Failure.SetUp.class, "absent.license", () -> LicenseFile.fromVariable("absent.license"));
  }

  @Test
  void licenseWithAnyLineLostNamesTheCause() throws IOException {
    List<String> lines = fixture.issue().text().lines().toList();
    for (int lost = 0; lost < lines.size(); lost++) {
      List<String> rest = new ArrayList<>(lines);
      rest.remove(lost);
      String cause = lost == 0 || lost == rest.size() ? "it has no line" : "characters are missing";
      assertFails(
          Failure.BadData.class,
          cause,
          () -> saved(String.join("\n", rest).getBytes(UTF_8)).verifiedTerms());
    }
  }
}
