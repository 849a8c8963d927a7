package dev.classvault.client.release;

/** A range of an array that others share, and that must not be changed. */
public record ByteSlice(byte[] array, int offset, int length) {}
