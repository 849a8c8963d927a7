package dev.classvault.client.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Set;

/** Bytes inside an array that others share: never to be changed. */
public record ByteSlice(byte[] array, int offset, int length) {
  boolean mentionsAny(Set<String> words) {
    String text = new String(array, offset, length, ISO_8859_1);
    for (String word : words) {
      if (text.contains(word)) {
        return true;
      }
    }
    return false;
  }
}
