package dev.classvault.it.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The application's loader takes the place of the JVM's system loader. */
@EnabledOnOs(OS.LINUX)
class SystemLoaderIT {
  private static final String NATIVE =
      """
      #include <jni.h>
      #include <pthread.h>
      static JavaVM *vm;
      static jboolean found;
      static void *find(void *unused) {
        JNIEnv *env;
        (*vm)->AttachCurrentThread(vm, (void **) &env, NULL);
        found = (*env)->FindClass(env, "n/Callback") != NULL;
        (*env)->ExceptionClear(env);
        (*vm)->DetachCurrentThread(vm);
        return NULL;
      }
      jboolean Java_n_Main_findOnNativeThread(JNIEnv *env, jclass type) {
        pthread_t thread;
        (*env)->GetJavaVM(env, &vm);
        pthread_create(&thread, NULL, find, NULL);
        pthread_join(thread, NULL);
        return found;
      }
      """;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path scratch;

  @Test
  void nativeThreadFindsAClassThatTheSystemLoadersParentHides() throws IOException {
    assumeTrue(vault.command(Path.of("sh")).args("-c", "command -v gcc").run().exitCode() == 0);
    Path include = Command.defaultJavaHome().resolve("include");
    Path source = Files.writeString(scratch.resolve("find.c"), NATIVE);
    String library = scratch.resolve("libfind.so").toString();
    vault
        .command(Path.of("gcc"))
        .args(
            "-shared",
            "-fPIC",
            "-pthread",
            "-I" + include,
            "-I" + include.resolve("linux"),
            "-o",
            library,
            source.toString())
        .run()
        .success();
    Path jar =
        new JarBuilder(scratch)
            .main("n.Main")
            .sources(
                """
        package n;
        public class Main {
          static native boolean findOnNativeThread();
          public static void main(String[] args) throws Exception {
            System.load(args[0]);
            ClassLoader system = ClassLoader.getSystemClassLoader();
            try {
              system.getParent().loadClass("n.Callback");
            } catch (ClassNotFoundException e) {
              System.out.print("hidden ");
            }
            System.out.print(findOnNativeThread() + " " + (system == Main.class.getClassLoader()));
          }
        }
        """,
                "package n; class Callback {}")
            .jar("native.jar");

    assertThat(Programs.plain(vault, jar).args(library).run().success())
        .isEqualTo("hidden true true");
    assertThat(vault.pack(jar).script().args(library).run().success())
        .isEqualTo("hidden true true");
  }
}
