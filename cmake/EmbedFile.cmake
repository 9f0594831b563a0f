# cmake -DINPUT=FILE -DNAME=IDENTIFIER -DOUTPUT=FILE.cpp -P EmbedFile.cmake
# Writes a source file that defines fragstep::NAME as a span of INPUT's bytes.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <span>
namespace fragstep {
static const unsigned char kBytes[] = {${bytes}};
extern const std::span<const unsigned char> ${NAME} = kBytes;
}
")
