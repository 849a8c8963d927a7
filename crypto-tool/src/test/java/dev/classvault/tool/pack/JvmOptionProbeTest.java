package dev.classvault.tool.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JvmOptionProbeTest {
  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+UseG1CG",
        "-Xmx1gb",
        "-XX:MaxRAMPercentage=lots",
        "-XX:UseG1GC",
        "--enable-previews",
        "-Xlog:gcc:file=a",
        "-XX:+UseEpsilonGC",
        "-Xinternalversion"
      })
  void packRefusesAnOptionThatWouldEndEveryLaunchUnlessItIsUnchecked(String option)
      throws IOException {
    List<Path> app = List.of(Zip.app().write(folder.resolve("app.jar")));
    PackRequest checked =
        PackRequest.builder().jvmOptions(List.of("-Xss1m", option, "-ea")).build(app);

    assertThatThrownBy(() -> target.pack(checked))
        .isInstanceOf(Failure.Usage.class)
        .hasMessageContainingAll("\"" + option + "\"", "--unchecked-jvm-option");
    assertThat(target.objects).isEmpty();
    assertThat(
            target
                .pack(PackRequest.builder().uncheckedJvmOptions(List.of(option)).build(app))
                .manifest()
                .jvmOptions())
        .containsExactly(option);
  }

  @Test
  void probeLetsNoOptionTakeEffect() throws IOException {
    Path log = Files.writeString(folder.resolve("gc.log"), "earlier");

    JvmOptionProbe.refuseUnrecognised(
        List.of(
            "-Xms900000g",
            "-XX:+AlwaysPreTouch",
            "-Xlog:gc*:file=" + log + ":time:filecount=3",
            "-Xloggc:" + log,
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+LogVMOutput",
            "-XX:+PrintVMOptions",
            "-XX:LogFile=" + folder.resolve("vm.log"),
            "-XX:StartFlightRecording=filename=" + folder.resolve("a.jfr"),
            "-XX:SharedArchiveFile=" + folder.resolve("absent.jsa"),
            "-javaagent:" + folder.resolve("absent.jar"),
            "--add-opens=app/a=ALL-UNNAMED",
            "--add-modules=app",
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:+UseEpsilonGC"));

    assertThat(folder.toFile().list()).containsExactly("gc.log");
    assertThat(log).hasContent("earlier");
  }

  @Test
  void probeStartsNoJvmUnlessAnOptionCouldBeUnknown() throws IOException {
    String home = System.setProperty("java.home", folder.toString());
    try {
      JvmOptionProbe.refuseUnrecognised(List.of());
      JvmOptionProbe.refuseUnrecognised(List.of("-Dpassword=secret"));
      JvmOptionProbe.refuseUnrecognised(List.of("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+Other"));
      assertThatThrownBy(() -> JvmOptionProbe.refuseUnrecognised(List.of("-ea")))
          .isInstanceOf(IOException.class);
    } finally {
      System.setProperty("java.home", home);
    }
  }
}
