"""What an assistant gave back, in any framework's form: one turn, a transcript or a stream."""
