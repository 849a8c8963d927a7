package com.example.libraries.found;

import org.apache.logging.log4j.core.config.Node;
import org.apache.logging.log4j.core.config.plugins.Plugin;

/** A Log4j plugin that is in no plugin list. */
@Plugin(name = "Stamp", category = Node.CATEGORY)
public final class Stamp {}
