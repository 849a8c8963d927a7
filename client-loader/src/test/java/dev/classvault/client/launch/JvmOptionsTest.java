package dev.classvault.client.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.fixture.TestManifest;
import dev.classvault.client.jvm.RunningJvm;
import java.io.File;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class JvmOptionsTest {
  private static List<String> arguments(TestManifest manifest) {
    return JvmOptions.of(manifest.build()).arguments(null);
  }

  @Test
  void argumentsForbidAttachUnlessTheReleaseAllowsAgents() {
    assertThat(arguments(new TestManifest()))
        .contains("-XX:+DisableAttachMechanism")
        .doesNotContain("-XX:-DisableAttachMechanism");
    assertThat(arguments(new TestManifest().allowAgents(true)))
        .containsSubsequence("-XX:+DisableAttachMechanism", "-XX:-DisableAttachMechanism");
  }

  @Test
  void argumentsWithAnArchiveVerifyItAndAreAllRecognisedAsTheLaunchers() {
    List<String> arguments = new JvmOptions(List.of("-Xmx1g")).arguments(new File("a.jsa"));
    assertThat(arguments).contains("-XX:+VerifySharedSpaces", "-Xmx1g");
    RunningJvm jvm = RunningJvm.of(arguments, Map.of());
    assertThat(jvm.customerOptions()).isEmpty();
    assertThat(jvm.archive()).isEqualTo(new File("a.jsa"));
  }

  @Test
  void ofSkipsPackagesThatThisJavaLacks() {
    assertThat(
            arguments(
                new TestManifest().opens("java.base/java.io", "java.base/gone", "gone/a", "a")))
        .filteredOn(option -> option.startsWith("--add-opens"))
        .containsExactly("--add-opens=java.base/java.io=ALL-UNNAMED");
  }

  @Test
  void ofAModularReleaseNamesOnlyTheJdksModules() {
    TestManifest manifest =
        new TestManifest()
            .mainModule("shop")
            .options("--add-modules=java.sql,shop.extra", "--add-opens=shop/p=other", "-Xmx1g");
    assertThat(arguments(manifest))
        .contains("--add-modules=java.sql", "-Xmx1g")
        .noneMatch(option -> option.contains("shop"));
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_23)
  void ofLeavesASecurityManagerForTheLauncherToInstall() {
    assertThat(arguments(new TestManifest().options("-Djava.security.manager=p.Manager")))
        .filteredOn(option -> option.startsWith("-Djava.security.manager"))
        .containsExactly("-Djava.security.manager=allow");
  }
}
