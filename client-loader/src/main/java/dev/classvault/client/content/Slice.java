package dev.classvault.client.content;

/** Bytes inside an array that others share: never to be changed. */
public record Slice(byte[] array, int offset, int length) {}
