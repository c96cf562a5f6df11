# embed_files(LAYER FOLDER)
#
# Lets the layer's C include its scripts and style sheets, which C11 cannot do by itself. For
# FOLDER/a/page.js there is a header "embedded/a/page.js.h", with
#
#   static const char page_js[]   the text, with a NUL after it
#   PAGE_JS_HASH                  how a content security policy names that text: "'sha256-...'"
#
# The headers are made when CMake configures, so that clang-tidy finds them too. A change to one of
# the files makes it configure again.

# `hex` is a SHA-256, whose 32 bytes take 43 digits of base64 and one "=".
function(sha256_as_base64 result hex)
  set(digits ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
  set(text "")
  foreach(at RANGE 0 63 3)
    string(SUBSTRING ${hex}00 ${at} 3 twelve_bits)
    math(EXPR high "0x${twelve_bits} / 64")
    math(EXPR low "0x${twelve_bits} % 64")
    string(SUBSTRING ${digits} ${high} 1 first)
    string(SUBSTRING ${digits} ${low} 1 second)
    string(APPEND text ${first}${second})
  endforeach()
  string(SUBSTRING ${text} 0 43 text)
  set(${result} ${text}= PARENT_SCOPE)
endfunction()

function(embed_files layer folder)
  set(from ${PROJECT_SOURCE_DIR}/${folder})
  set(root ${CMAKE_BINARY_DIR}/generated/${layer})
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${from} ${from}/*.js ${from}/*.css)
  foreach(path ${paths})
    file(READ ${from}/${path} text)
    string(SHA256 hash "${text}")
    sha256_as_base64(hash ${hash})
    string(HEX "${text}" bytes)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    get_filename_component(name ${path} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    string(TOUPPER ${name} macro)
    file(CONFIGURE OUTPUT ${root}/embedded/${path}.h @ONLY CONTENT
         "#define @macro@_HASH \"'sha256-@hash@'\"\nstatic const char @name@[] = {@bytes@ 0};\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${from}/${path})
  endforeach()
  target_include_directories(${layer} PRIVATE ${root})
endfunction()
