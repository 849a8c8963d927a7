package dev.classvault.tool.pack;

import dev.classvault.proto.release.PackageInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/** Extracts the package versions and sealing from a jar's manifest. */
final class PackageInfos {
  private static final List<Attributes.Name> ATTRIBUTES =
      List.of(
          Attributes.Name.SPECIFICATION_TITLE,
          Attributes.Name.SPECIFICATION_VERSION,
          Attributes.Name.SPECIFICATION_VENDOR,
          Attributes.Name.IMPLEMENTATION_TITLE,
          Attributes.Name.IMPLEMENTATION_VERSION,
          Attributes.Name.IMPLEMENTATION_VENDOR,
          Attributes.Name.SEALED);

  private PackageInfos() {}

  static List<PackageInfo> of(Manifest manifest) {
    Attributes main = manifest.getMainAttributes();
    List<PackageInfo> infos = new ArrayList<>(List.of(info("", main, main)));
    new TreeMap<>(manifest.getEntries())
        .forEach(
            (name, section) -> {
              if (name.length() > 1
                  && name.endsWith("/")
                  && !name.contains(".")
                  && ATTRIBUTES.stream().anyMatch(section::containsKey)) {
                infos.add(
                    info(name.substring(0, name.length() - 1).replace('/', '.'), section, main));
              }
            });
    return infos;
  }

  private static PackageInfo info(String name, Attributes section, Attributes main) {
    String[] values =
        ATTRIBUTES.stream()
            .map(key -> (section.containsKey(key) ? section : main).getValue(key))
            .toArray(String[]::new);
    return new PackageInfo(
        name,
        values[0],
        values[1],
        values[2],
        values[3],
        values[4],
        values[5],
        Boolean.parseBoolean(values[6]));
  }
}
