package dev.classvault.codegen;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.compiler.PluginProtos.CodeGeneratorRequest;
import com.google.protobuf.compiler.PluginProtos.CodeGeneratorResponse;
import java.io.IOException;
import java.util.List;

/** Reads protoc's request from stdin, and writes the generated files to stdout. */
public final class ProtocPlugin {
  private ProtocPlugin() {}

  public static void main(String[] args) throws IOException, DescriptorValidationException {
    CodeGeneratorResponse.Builder response =
        CodeGeneratorResponse.newBuilder()
            .setSupportedFeatures(CodeGeneratorResponse.Feature.FEATURE_PROTO3_OPTIONAL_VALUE);
    for (FileDescriptorProto file : CodeGeneratorRequest.parseFrom(System.in).getProtoFileList()) {
      addClasses(FileDescriptor.buildFrom(file, new FileDescriptor[0]).getMessageTypes(), response);
    }
    response.build().writeTo(System.out);
    System.out.flush();
  }

  private static void addClasses(List<Descriptor> types, CodeGeneratorResponse.Builder response) {
    for (Descriptor type : types) {
      MessageClass generated = new MessageClass(type);
      response.addFileBuilder().setName(generated.path()).setContent(generated.source());
      addClasses(type.getNestedTypes(), response);
    }
  }
}
