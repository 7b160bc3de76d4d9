# embed_file(TARGET NAME PATH) gives the target a C string called NAME, which holds the file at PATH.

function(embed_file target name path)
  file(READ ${path} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  set(source ${PROJECT_BINARY_DIR}/embedded/${name}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT "const char ${name}[] = {${bytes}0};\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  target_sources(${target} PRIVATE ${source})
endfunction()
