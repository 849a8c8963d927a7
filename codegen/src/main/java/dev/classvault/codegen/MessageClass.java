package dev.classvault.codegen;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * The Java class of one message: a public field for each field, and a constant for each enum value.
 */
final class MessageClass {
  private static final String TEMPLATE =
      """
      // Generated from %s. Do not edit.
      package %s;

      import com.google.protobuf.CodedInputStream;
      import com.google.protobuf.CodedOutputStream;
      import dev.classvault.proto.wire.Message;
      import java.io.IOException;
      import java.util.ArrayList;
      import java.util.List;
      import org.jspecify.annotations.Nullable;

      /** The message {@code %s}. */
      public final class %s extends Message {
      %s%s
        @Override
        protected boolean readField(int tag, CodedInputStream in) throws IOException {
          switch (tag) {
      %s      default: return false;
          }
        }

        @Override
        protected void writeFields(CodedOutputStream out) throws IOException {
      %s  }
      }
      """;

  private final Descriptor type;

  /** In order of their numbers, which is the order in which protoc's own classes write them. */
  private final List<JavaField> fields;

  MessageClass(Descriptor type) {
    this.type = type;
    this.fields =
        type.getFields().stream()
            .sorted(Comparator.comparingInt(FieldDescriptor::getNumber))
            .map(JavaField::new)
            .toList();
  }

  /** {@code Program.Entry} becomes {@code ProgramEntryMessage}. */
  static String nameOf(Descriptor type) {
    String name = "Message";
    for (Descriptor outer = type; outer != null; outer = outer.getContainingType()) {
      name = outer.getName() + name;
    }
    return name;
  }

  String path() {
    return javaPackage().replace('.', '/') + "/" + nameOf(type) + ".java";
  }

  String source() {
    List<EnumValueDescriptor> constants =
        type.getEnumTypes().stream().flatMap(values -> values.getValues().stream()).toList();
    return TEMPLATE.formatted(
        type.getFile().getName(),
        javaPackage(),
        type.getFullName(),
        nameOf(type),
        lines(constants, MessageClass::constant, 2),
        lines(fields, JavaField::declaration, 2),
        lines(fields, JavaField::readCase, 6),
        lines(fields, JavaField::writeStatement, 4));
  }

  private String javaPackage() {
    return type.getFile().getOptions().getJavaPackage();
  }

  private static String constant(EnumValueDescriptor value) {
    return "public static final int %s_%s = %s;"
        .formatted(
            value.getType().getName().toUpperCase(Locale.ROOT), value.getName(), value.getNumber());
  }

  private static <T> String lines(List<T> items, Function<T, String> line, int indent) {
    return items.stream().map(item -> line.apply(item).indent(indent)).collect(joining());
  }
}
