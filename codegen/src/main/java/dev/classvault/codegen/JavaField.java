package dev.classvault.codegen;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.WireFormat;

/**
 * The Java code that declares, reads and writes one field. A packed field is a {@code long[]}, any
 * other repeated field is a list, and a message or an {@code optional} field is null when absent.
 */
final class JavaField {
  /**
   * How one value of a protobuf type appears in Java.
   *
   * @param read an expression that reads a value from {@code in}
   * @param write a statement that writes to {@code out}, given the field's number and the value
   * @param isSet a condition that a given value differs from the default
   */
  private record Mapping(
      String javaType, String defaultValue, String read, String write, String isSet) {}

  private final FieldDescriptor field;
  private final String name;
  private final Mapping mapping;

  JavaField(FieldDescriptor field) {
    this.field = field;
    this.name = field.getJsonName();
    this.mapping = field.isPacked() ? packedMapping() : valueMapping();
    boolean needsBoxing = field.isRepeated() ? !field.isPacked() : field.hasPresence();
    if (field.isMapField()
        || field.getRealContainingOneof() != null
        || (needsBoxing && field.getLiteType().isPackable())) {
      throw unsupported();
    }
  }

  private Mapping packedMapping() {
    String method =
        switch (field.getType()) {
          case UINT32, UINT64 -> "PackedUnsigned";
          case SINT64 -> "PackedSigned";
          default -> throw unsupported();
        };
    return new Mapping(
        "long[]",
        "NO_NUMBERS",
        "read" + method + "(in)",
        "write" + method + "(out, %s, %s);",
        "%s.length != 0");
  }

  private Mapping valueMapping() {
    return switch (field.getType()) {
      case BOOL -> new Mapping("boolean", "false", "in.readBool()", "out.writeBool(%s, %s);", "%s");
      case ENUM -> new Mapping("int", "0", "in.readEnum()", "out.writeEnum(%s, %s);", "%s != 0");
      case UINT32 -> new Mapping("int", "0", "readInt(in)", "out.writeUInt64(%s, %s);", "%s != 0");
      case UINT64 ->
          new Mapping("long", "0", "readLong(in)", "out.writeUInt64(%s, %s);", "%s != 0");
      case STRING ->
          new Mapping(
              "String", "\"\"", "in.readString()", "writeString(out, %s, %s);", "!%s.isEmpty()");
      case BYTES ->
          new Mapping(
              "byte[]",
              "NO_BYTES",
              "in.readByteArray()",
              "out.writeByteArray(%s, %s);",
              "%s.length != 0");
      case MESSAGE -> {
        String type = MessageClass.nameOf(field.getMessageType());
        yield new Mapping(
            type,
            "null",
            "parse(new " + type + "(), in.readByteArray())",
            "out.writeByteArray(%s, %s.encode());",
            "%s != null");
      }
      default -> throw unsupported();
    };
  }

  private IllegalArgumentException unsupported() {
    return new IllegalArgumentException(
        field.getFullName() + " is a kind of field that JavaField has no mapping for");
  }

  private boolean isList() {
    return field.isRepeated() && !field.isPacked();
  }

  String declaration() {
    String type = mapping.javaType();
    if (isList()) {
      return "public final List<%s> %s = new ArrayList<>();".formatted(type, name);
    }
    if (field.hasPresence()) {
      String nullable =
          type.endsWith("[]") ? type.replace("[]", " @Nullable []") : "@Nullable " + type;
      return "public %s %s;".formatted(nullable, name);
    }
    return "public %s %s = %s;".formatted(type, name, mapping.defaultValue());
  }

  String readCase() {
    int wireType =
        field.isPacked() ? WireFormat.WIRETYPE_LENGTH_DELIMITED : field.getLiteType().getWireType();
    String store = isList() ? ".add(" + mapping.read() + ")" : " = " + mapping.read();
    return "case %s << 3 | %s: this.%s%s; return true;"
        .formatted(field.getNumber(), wireType, name, store);
  }

  String writeStatement() {
    String value = "this." + name;
    if (isList()) {
      return "for (%s element : %s) %s".formatted(mapping.javaType(), value, write("element"));
    }
    String isSet = field.hasPresence() ? value + " != null" : mapping.isSet().formatted(value);
    return "if (%s) %s".formatted(isSet, write(value));
  }

  private String write(String value) {
    return mapping.write().formatted(field.getNumber(), value);
  }
}
