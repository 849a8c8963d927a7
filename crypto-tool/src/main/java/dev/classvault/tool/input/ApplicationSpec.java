package dev.classvault.tool.input;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the publisher says of an application, much as on a {@code java} command line.
 *
 * @param mainClass null to take it from the first input's manifest, or from the main module
 * @param module {@code NAME} or {@code NAME/CLASS} if the inputs are a module path
 * @param addedModules further root modules
 * @param entries further main classes, by the name of their start script
 * @param library whether it may lack a main class
 */
public record ApplicationSpec(
    List<Path> inputs,
    @Nullable String mainClass,
    @Nullable String module,
    List<String> addedModules,
    Map<String, String> entries,
    CustomerClassPath customerClassPath,
    boolean library) {}
