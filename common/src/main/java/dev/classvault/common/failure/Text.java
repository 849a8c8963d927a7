package dev.classvault.common.failure;

import java.util.HexFormat;

/** Keeps other people's text from steering a terminal or a log. */
public final class Text {
  private Text() {}

  /** Spells out control characters, line separators and direction overrides as escapes. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)
          || (c >= 0x2028 && c <= 0x202e)
          || (c >= 0x2066 && c <= 0x2069)) {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }
}
