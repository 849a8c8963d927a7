package dev.classvault.tool;

import static dev.classvault.tool.Desk.assertFails;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.license.LicenseFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MailedLicenseTest extends DeskTest {
  private LicenseFile saved(byte[] mail) throws IOException {
    return LicenseFile.read(Files.write(desk.folder.resolve("mail"), mail));
  }

  @Test
  void licenseAsMailsAndEditorsLeaveItReadsTheSame() throws IOException {
    LicenseFile license = desk.issue();
    String text = license.text();
    List<String> forms =
        List.of(
            "\ufeff" + text.replace("\n", "\r\n"),
            text.replace("\n", " \t\n\n"),
            text.replace("\n", " "),
            text.replace(" ", "\u00a0"),
            "Gr\u00fc\u00dfe,\n\n" + text + "\n-- \nSales\n",
            "Thanks!\n" + text + text.replaceAll("(?m)^", "> > "));
    for (String form : forms) {
      for (Charset charset : List.of(UTF_8, UTF_16)) {
        LicenseFile read = saved(form.getBytes(charset));
        assertThat(read.text()).isEqualTo(text);
      }
    }
  }

  @Test
  void licenseWithAnyLineLostNamesTheCause() throws IOException {
    List<String> lines = desk.issue().text().lines().toList();
    for (int lost = 0; lost < lines.size(); lost++) {
      List<String> rest = new ArrayList<>(lines);
      rest.remove(lost);
      String cause = lost == 0 || lost == rest.size() ? "it has no line" : "characters are missing";
      assertFails(
          Failure.BAD_DATA,
          cause,
          () -> saved(String.join("\n", rest).getBytes(UTF_8)).verifiedTerms());
    }
  }
}
