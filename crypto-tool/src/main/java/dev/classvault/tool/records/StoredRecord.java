package dev.classvault.tool.records;

/** A verified record, with the stored bytes that a compare-and-swap needs. */
public record StoredRecord<T>(T value, byte[] bytes) {}
