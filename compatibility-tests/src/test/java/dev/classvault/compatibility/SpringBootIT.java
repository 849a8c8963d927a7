package dev.classvault.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.compatibility.Program.Extent;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.PackedApp;
import dev.classvault.tool.pack.PackResult.Row;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SpringBootIT {
  private static final String BOOT_PROGRAMS = ".*(BOOT|WAR).*";
  private static final Map<Program, List<Reply>> PLAIN_REPLIES = new EnumMap<>(Program.class);

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = BOOT_PROGRAMS)
  void withEverythingProtectedServesWhatThePlainJarServes(Program program) throws Exception {
    PackedApp app = program.pack(vault, Extent.EVERYTHING);

    assertThat(app.published().result().rows())
        .filteredOn(Row::isPublic)
        .allMatch(row -> row.classes() == 0);
    assertServesTheSameColdAndWarm(program, app);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = BOOT_PROGRAMS)
  void withPublicLibrariesServesWhatThePlainJarServes(Program program) throws Exception {
    PackedApp app = program.pack(vault, Extent.OWN_PACKAGE);

    assertThat(app.published().result().rows())
        .anyMatch(row -> row.name().startsWith("spring-core") && row.isPublic())
        .anyMatch(row -> row.name().equals("classes") && !row.isPublic());
    assertServesTheSameColdAndWarm(program, app);
  }

  /** A warm launch differs: it defines classes ahead of use, in the order that the first used. */
  private void assertServesTheSameColdAndWarm(Program program, PackedApp app) throws Exception {
    if (!PLAIN_REPLIES.containsKey(program)) {
      PLAIN_REPLIES.put(program, tour(program, program.plain(vault)));
    }
    assertThat(tour(program, app.bareJar())).as("cold").isEqualTo(PLAIN_REPLIES.get(program));
    assertThat(tour(program, app.script())).as("warm").isEqualTo(PLAIN_REPLIES.get(program));
  }

  private List<Reply> tour(Program program, Command command)
      throws IOException, InterruptedException {
    try (WebApp app = WebApp.boot(Machine.fresh(vault).hosting(command))) {
      List<Reply> replies = Tour.of(program, app);
      // Tomcat and Hibernate log a jar that they cannot read, and carry on without it.
      assertThat(app.running().stdout() + app.running().stderr())
          .doesNotContain("\tat ", " ERROR ", "classvault: ");
      return replies;
    }
  }
}
