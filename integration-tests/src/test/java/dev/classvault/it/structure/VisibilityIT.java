package dev.classvault.it.structure;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What no other package uses is package-private, unless it is for users or for the JDK. */
class VisibilityIT {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              PackagesIT.MODULES.stream()
                  .filter(module -> !module.matches("common|codegen|maven-plugin|benchmarks"))
                  .map(module -> Path.of("..", module, "target", "classes"))
                  .toList());

  private static final Set<String> FOR_USERS =
      Set.of("dev.classvault.client", "dev.classvault.junit");

  /** Types that the JDK finds by name, the libraries' logger, and a class of inlined constants. */
  private static final Set<String> UNSEEN_TYPES =
      Set.of("Main", "Start", "AgentEntry", "NetworkHelper", "Hooks", "SilentLogger", "Limits");

  /**
   * The first is the Maven plugin's, the second sets a test's time, and the third is for the tests
   * of users.
   */
  private static final Set<String> UNSEEN_MEMBERS =
      Set.of("Builder.ownJars", "ServerBuilder.clock", "Publisher.revoke");

  private static Stream<JavaClass> internalPublicTypes() {
    return PRODUCT.stream()
        .filter(type -> isVisible(type) && !FOR_USERS.contains(type.getPackageName()))
        .filter(type -> !UNSEEN_TYPES.contains(type.getSimpleName()));
  }

  private static boolean isVisible(JavaClass type) {
    return type.getModifiers().contains(PUBLIC)
        && type.getEnclosingClass().map(VisibilityIT::isVisible).orElse(true);
  }

  @Test
  void publicTypeIsUsedByAnotherPackage() {
    assertThat(PRODUCT).hasSizeGreaterThan(200);
    assertThat(
            internalPublicTypes()
                .filter(type -> type.isTopLevelClass() && !isUsedOutside(type))
                .map(JavaClass::getName))
        .as("types that can be package-private")
        .isEmpty();
  }

  @Test
  void publicMemberIsUsedByAnotherPackage() {
    assertThat(
            internalPublicTypes()
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(PUBLIC))
                .filter(member -> !isUsedOutside(member) && !isImposed(member))
                .filter(
                    member ->
                        !UNSEEN_MEMBERS.contains(
                            member.getOwner().getSimpleName() + "." + member.getName()))
                .map(JavaMember::getFullName))
        .as("members that can be package-private")
        .isEmpty();
  }

  private static boolean isUsedOutside(JavaClass type) {
    return type.getDirectDependenciesToSelf().stream()
        .map(Dependency::getOriginClass)
        .anyMatch(user -> !user.getPackage().equals(type.getPackage()));
  }

  private static boolean isUsedOutside(JavaMember member) {
    return member.getAccessesToSelf().stream()
        .map(JavaAccess::getOriginOwner)
        .anyMatch(user -> !user.getPackage().equals(member.getOwner().getPackage()));
  }

  /** Whether the language leaves no choice, or the compiler no trace of a use. */
  private static boolean isImposed(JavaMember member) {
    JavaClass type = member.getOwner();
    if (type.isInterface()) {
      return true;
    }
    if (!(member instanceof JavaCodeUnit code)) {
      JavaClass held = ((JavaField) member).getRawType();
      return type.isEnum() || held.isPrimitive() || held.isEquivalentTo(String.class);
    }
    if (type.isEnum() && code.getName().matches("values|valueOf")) {
      return true;
    }
    List<JavaClass> parameters = code.getRawParameterTypes();
    boolean ofRecord =
        type.isRecord()
            && (code.isConstructor()
                || (parameters.isEmpty() && type.tryGetField(code.getName()).isPresent()));
    return ofRecord || overrides(code);
  }

  private static boolean overrides(JavaCodeUnit code) {
    JavaClass type = code.getOwner();
    return Stream.concat(type.getAllRawSuperclasses().stream(), type.getAllRawInterfaces().stream())
        .flatMap(parent -> parent.getMethods().stream())
        .anyMatch(
            method ->
                method.getName().equals(code.getName())
                    && method.getParameters().size() == code.getParameters().size());
  }
}
