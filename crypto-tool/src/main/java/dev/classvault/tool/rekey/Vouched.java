package dev.classvault.tool.rekey;

/** A record that the new keys have signed: its name in the store, and what it says. */
public record Vouched(String name, String description) {}
