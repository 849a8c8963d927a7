package dev.classvault.tool.input;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The publisher's description of an application, similar to a {@code java} command line.
 *
 * @param mainClass null to take it from the first input's manifest, or from the main module
 * @param module {@code NAME} or {@code NAME/CLASS} if the inputs are a module path
 * @param addedModules additional root modules, as for {@code --add-modules}
 * @param entries additional main classes, by the name of their start script
 * @param library whether the main class is optional
 */
public record ApplicationSpec(
    List<Path> inputs,
    @Nullable String mainClass,
    @Nullable String module,
    List<String> addedModules,
    Map<String, String> entries,
    CustomerClassPath customerClassPath,
    boolean library) {}
