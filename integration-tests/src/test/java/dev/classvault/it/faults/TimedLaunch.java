package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.release.Release;
import dev.classvault.client.transport.HttpTransport;
import dev.classvault.client.transport.RetryPolicy;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;

/**
 * A launch's admission at a chosen time of the customer's clock, which the embedding API does not
 * offer. It tries each server twice only, and uses reflection where the client's jar has relocated
 * a type.
 */
final class TimedLaunch {
  private TimedLaunch() {}

  /** "version N" once that release is whole, or else the exit code and the message. */
  static String at(Instant now, Customer customer) throws ReflectiveOperationException {
    try (ReleaseClient client =
            new ReleaseClient(context(customer, now), customer.launcher().folder(), false);
        Release release = client.admit(cached -> {})) {
      release.source().stream(release.objects(), false);
      assertThat(release.source().awaitStream(60_000) && release.checkComplete()).isTrue();
      return "version " + release.verified().version();
    } catch (RuntimeException e) {
      if (!e.getClass().getName().contains("Failure$")) {
        throw e;
      }
      return e.getClass().getMethod("exitCode").invoke(e) + " " + e.getMessage();
    }
  }

  private static ReleaseClient.Context context(Customer customer, Instant now)
      throws ReflectiveOperationException {
    Class<?>[] types =
        Arrays.stream(ReleaseClient.Context.class.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    Object license =
        types[0].getMethod("read", Path.class).invoke(null, customer.launcher().license());
    Object pin = types[0].getMethod("pin").invoke(license);
    Object cache = AppCache.class.getConstructors()[0].newInstance(customer.cache(), pin);
    Object listener =
        Proxy.newProxyInstance(
            types[3].getClassLoader(),
            new Class<?>[] {types[3]},
            (proxy, method, arguments) -> null);
    return ReleaseClient.Context.class
        .getConstructor(types)
        .newInstance(
            license,
            cache,
            new HttpTransport(),
            listener,
            Clock.fixed(now, ZoneOffset.UTC),
            new RetryPolicy(2, 20_000));
  }
}
