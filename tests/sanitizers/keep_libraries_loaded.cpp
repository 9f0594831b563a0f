// Linked into programs under AddressSanitizer. A leak in a library that has been unloaded shows as "<unknown module>",
// which known_leaks.txt could hide only together with every other such leak.
extern "C" __attribute__((visibility("default"))) int dlclose(void* /*library*/) noexcept { return 0; }
