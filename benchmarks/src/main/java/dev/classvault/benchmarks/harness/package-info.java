/** What every group needs: processes, a publisher, customers, and alternating runs. */
@NullMarked
package dev.classvault.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
