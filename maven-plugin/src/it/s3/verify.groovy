import dev.classvault.tool.Publisher

new Publisher(context.settings).withCloseable {
  assert it.inspect('notes', null).manifest().roots()*.name() == ['notes-1.0.jar']
}
