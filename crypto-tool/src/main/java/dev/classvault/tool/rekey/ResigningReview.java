package dev.classvault.tool.rekey;

import java.util.List;

/**
 * All that a replacement is about to sign. Whoever stole an old key may have written some of it.
 *
 * @param code differs for any other content of the records, so it can stand for a confirmation
 */
public record ResigningReview(List<ReviewedRecord> records, String code) {}
