package dev.classvault.tool.rekey;

/**
 * A record that an old key has signed.
 *
 * @param name its name in the store
 * @param description a summary of the content that the new keys will sign
 * @param dropped whether it is deleted instead
 */
public record ReviewedRecord(String name, String description, boolean dropped) {}
