package dev.classvault.cli;

import com.google.gson.GsonBuilder;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --json} of the commands that print a result. */
final class JsonOption {
  @Option(names = "--json", description = "Print JSON.")
  boolean wanted;

  /** Builds an ordered JSON object from alternating names and values. */
  static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
    }
    return object;
  }

  /** {@link Terminal} escapes control characters in JSON's own syntax, so values are preserved. */
  void print(Object value) {
    new GsonBuilder()
        .setPrettyPrinting()
        .serializeNulls()
        .disableHtmlEscaping()
        .create()
        .toJson(value)
        .lines()
        .forEach(Terminal::print);
  }
}
