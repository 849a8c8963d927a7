package dev.classvault.tool.input;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Opens applications that have no options but a main class, which may be null. */
final class Applications {
  private Applications() {}

  static InputApplication open(List<Path> inputs, String mainClass) throws IOException {
    return InputApplication.open(
        new ApplicationSpec(
            inputs, mainClass, null, List.of(), Map.of(), new CustomerClassPath(List.of()), false));
  }
}
