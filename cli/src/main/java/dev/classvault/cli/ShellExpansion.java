package dev.classvault.cli;

import dev.classvault.common.failure.Failure;
import java.io.File;
import java.util.List;

/**
 * Detects {@code --class-path lib/*} without quotes. The shell expands it, so the first file
 * becomes the option's value and the others would be packed as inputs.
 */
final class ShellExpansion {
  private ShellExpansion() {}

  static void refuse(List<String> words) {
    for (int i = 0; i + 2 < words.size(); i++) {
      File value = new File(words.get(i + 1));
      File next = new File(words.get(i + 2));
      String folder = value.getParent();
      if (words.get(i).equals("--class-path")
          && folder != null
          && folder.equals(next.getParent())
          && value.exists()
          && next.exists()) {
        throw Failure.usage(
            "--class-path "
                + value
                + " is followed by "
                + next
                + ", as if the shell had expanded a *.",
            "Quote it, as in --class-path '"
                + folder
                + "/*'; or, if that is an input, give it before the option.");
      }
    }
  }
}
