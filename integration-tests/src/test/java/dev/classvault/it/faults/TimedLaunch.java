package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.admission.Admission;
import dev.classvault.client.admission.BundleAdmission;
import dev.classvault.client.admission.ServerAdmission;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.Download;
import dev.classvault.client.transport.RetryPolicy;
import dev.classvault.proto.layout.LauncherLayout;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;

/**
 * A launch's admission at a chosen time of the customer's clock, which the embedding API does not
 * offer. It tries each server twice only, and uses reflection where the client's jar has relocated
 * a type.
 */
final class TimedLaunch {
  private TimedLaunch() {}

  /** "version N" once that release is whole, or else the exit code and the message. */
  static String at(Instant now, Customer customer) throws ReflectiveOperationException {
    try (Admission admission = admission(customer, Clock.fixed(now, ZoneOffset.UTC));
        Release release = admission.admit(cached -> {})) {
      release.supply().stream(release.objects(), false);
      assertThat(release.supply().awaitStream(60_000) && release.checkComplete()).isTrue();
      return "version " + release.held().version();
    } catch (RuntimeException e) {
      if (!e.getClass().getSimpleName().equals("Failure")) {
        throw e;
      }
      return e.getClass().getMethod("exitCode").invoke(e) + " " + e.getMessage();
    }
  }

  private static Admission admission(Customer customer, Clock clock)
      throws ReflectiveOperationException {
    LauncherLayout launcher = customer.launcher();
    Constructor<?> bundled = BundleAdmission.class.getConstructors()[0];
    Class<?>[] types = bundled.getParameterTypes();
    Object license = types[0].getMethod("read", Path.class).invoke(null, launcher.license());
    Object pin = types[0].getMethod("pin").invoke(license);
    Object cache = AppCache.class.getConstructors()[0].newInstance(customer.cache(), pin);
    if (Files.isDirectory(launcher.bundle())) {
      Object layout = types[1].getConstructors()[0].newInstance(launcher.folder(), launcher.app());
      return (Admission) bundled.newInstance(license, layout, cache, clock);
    }
    Download.Progress progress = (done, total) -> {};
    return (Admission)
        ServerAdmission.class.getConstructors()[0].newInstance(
            license,
            cache,
            clock,
            ServerAdmission.Check.AS_LICENSED,
            progress,
            new RetryPolicy(2, 20_000));
  }
}
