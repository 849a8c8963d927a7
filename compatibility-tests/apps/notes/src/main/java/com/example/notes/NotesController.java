package com.example.notes;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.io.Resource;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Reports what a wildcard scan and the manifest gave. */
@RestController
class NotesController {
  private final Resource[] notes;

  NotesController(@Value("classpath*:notes/**/*.txt") Resource[] notes) {
    this.notes = notes;
  }

  @GetMapping("/")
  Map<String, Long> lengths() throws IOException {
    Map<String, Long> lengths = new TreeMap<>();
    for (Resource note : notes) {
      lengths.put(note.getFilename(), note.contentLength());
    }
    return lengths;
  }

  @GetMapping("/title")
  String title() {
    return String.valueOf(NotesController.class.getPackage().getImplementationTitle());
  }
}
