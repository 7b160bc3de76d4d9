# Unit tests, under cmocka, mirror the source folders. Command tests run under lit.

find_c_library(cmocka)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source} unit/support.c)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE ubhunt_tools cmocka_c)
  target_compile_definitions(${name} PRIVATE UBHUNT_TEST_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/lit/Inputs")
  add_test(NAME ${name} COMMAND ${name})
endforeach()

find_program(LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS} REQUIRED)
foreach(command ${commands} project released)
  add_test(NAME ${command}
           COMMAND ${LIT} -v -j1 --param bin=${PROJECT_BINARY_DIR}/bin --param llvm=${LLVM_TOOLS}
                   --param build=${PROJECT_BINARY_DIR} --param cmake=${CMAKE_COMMAND}
                   --param output=${CMAKE_CURRENT_BINARY_DIR}/lit ${CMAKE_CURRENT_SOURCE_DIR}/lit/${command})
endforeach()

# The labelled sets are not part of the project. Without them these report a skip.
set(UBHUNT_DATA ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "The labelled data sets")
foreach(set pairs alive2-suite known-bugs)
  add_test(NAME labels_${set} COMMAND python3 -B ${PROJECT_SOURCE_DIR}/bench/labels.py --bin ${PROJECT_BINARY_DIR}/bin
                                      --data ${UBHUNT_DATA} ${set})
  set_tests_properties(labels_${set} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
