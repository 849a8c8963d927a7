package dev.classvault.tool.rekey;

import java.util.List;

/**
 * The records that a key replacement is about to sign. The operator must review them, since some
 * may have been forged with a stolen key.
 *
 * @param code a digest of the records, which {@code --confirm} takes to approve exactly this list
 */
public record ResigningReview(List<ReviewedRecord> records, String code) {}
