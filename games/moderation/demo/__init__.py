"""What `kittens demo` invents."""
