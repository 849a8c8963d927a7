package dev.classvault.client.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.jvm.RunningJvm;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LateOptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # release                                   | customer               | can be applied
      -Da=1                                       | -Db=1                  | true
      -Da                                         | -Db=1                  | true
      -Dfile.encoding=ISO-8859-1                  | -Db=1                  | false
      -Dfile.encoding=ISO-8859-1                  | -Dfile.encoding=UTF-8  | true
      -Dfile.encoding=ISO-8859-1                  | -Dfile.encoding.pkg=a  | false
      -Xmx1g                                      | -Xmx2g                 | true
      -Xmx1g                                      | -Xms1g                 | false
      -XX:+UseZGC                                 | -XX:+UseZGC            | true
      -XX:+UseZGC                                 | -Db=1                  | false
      -XX:-DisableAttachMechanism                 | -Db=1                  | true
      --add-opens=java.base/java.io=ALL-UNNAMED   | -Db=1                  | true
      --add-exports=java.base/sun.net=ALL-UNNAMED | -Db=1                  | true
      --enable-preview                            | -Db=1                  | false
      -ea                                         | -ea:com.other...       | false
      --add-modules=java.sql                      | --add-modules=java.sql.rowset | false
      -Djava.security.manager=allow               | -Db=1                  | false
      """)
  void unsupportedListsWhatOnlyACommandLineCanGive(
      String needed, String customer, boolean applicable) {
    RunningJvm jvm = RunningJvm.of(List.of(customer), Map.of("file.encoding", "UTF-8"));
    assertThat(LateOptions.unsupported(jvm, new JvmOptions(List.of(needed))))
        .isEqualTo(applicable ? List.of() : List.of(needed));
  }
}
