package dev.classvault.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.OptionSpec;

class ParserTest {
  static Stream<CommandLine> commands() {
    return withSubcommands(Main.fullParser());
  }

  private static Stream<CommandLine> withSubcommands(CommandLine command) {
    return Stream.concat(
        Stream.of(command),
        command.getSubcommands().values().stream().flatMap(ParserTest::withSubcommands));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpHasAnExampleThatParses(CommandLine command) {
    String help = command.getUsageMessage(Ansi.OFF).replace("\r", "");
    assertThat(help).contains("\nExample:\n");
    String example = help.substring(help.indexOf("\nExample:\n")).replace("\\\n", " ");
    Matcher line = Pattern.compile("classvault ([^\n)]*?)( -- .*)?[\n)]").matcher(example);
    assertThat(line.find()).isTrue();
    assertThat("classvault " + line.group(1)).startsWith(command.getCommandSpec().qualifiedName());
    String[] words =
        Pattern.compile("\"[^\"]*\"|\\S+")
            .matcher(line.group(1))
            .results()
            .map(MatchResult::group)
            .toArray(String[]::new);
    assertThat(Main.fullParser().parseArgs(words).unmatched()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandAndOptionIsInTheManual(CommandLine command) throws IOException {
    String manual = Files.readString(Path.of("../docs/commands.md"));
    assertThat(manual).contains(command.getCommandName());
    if (command.getParent() != null && !command.getCommandName().equals("serve")) {
      for (OptionSpec option : command.getCommandSpec().options()) {
        assertThat(manual).contains(option.longestName());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "pakc,pack",
    "licence,license",
    "lisence,license",
    "tyr,try",
    "launch,launcher",
    "Init,init",
    "releases,release",
    "frobnicate,"
  })
  void mistypedCommandSuggestsTheRightOne(String typed, String meant) {
    assertThat(TypoSuggestions.nearest(typed, Main.fullParser().getSubcommands().keySet()))
        .isEqualTo(Optional.ofNullable(meant));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "03/04/2030",
        "3.4.2030",
        "30-04-03",
        "20300403",
        "2030-02-30",
        "2030-4-3",
        "tomorrow"
      })
  void dateThatIsNotIsoIsRefusedWithAnExample(String typed) {
    assertThatThrownBy(() -> Dates.parse(typed))
        .isInstanceOf(Failure.Usage.class)
        .hasMessageContaining("2030-12-31");
  }

  @ParameterizedTest
  @CsvSource({"0,0", "90s,90", "30m,1800", "25h,90000", "14d,1209600"})
  void spanReadsAndPrintsTheSame(String text, long seconds) {
    assertThat(Durations.parse(text)).isEqualTo(Duration.ofSeconds(seconds));
    assertThat(Durations.format(seconds)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"72", "1M", "-1h", "1.5h", "h", ""})
  void spanWithoutAClearUnitIsRefused(String typed) {
    assertThatThrownBy(() -> Durations.parse(typed))
        .isInstanceOf(Failure.Usage.class)
        .hasMessageContaining("72h");
  }
}
