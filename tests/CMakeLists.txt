# Unit tests, under cmocka, mirror the source folders. Command tests run under lit.

find_c_library(cmocka)
# The sanitizers make the tests several times slower, so there these arguments give the longest fewer cases.
if(UBHUNT_SANITIZE)
  set(oracle_test_arguments 5)
  set(operations_test_arguments 8)
  set(c_program_test_arguments 3)
endif()
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source} unit/support.c)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE ubhunt_tools cmocka_c)
  target_compile_definitions(${name} PRIVATE UBHUNT_TEST_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/lit/Inputs")
  add_test(NAME ${name} COMMAND ${name} ${${name}_arguments})
  set_tests_properties(${name} PROPERTIES LABELS sanitized TIMEOUT 600)
endforeach()

add_executable(untidy_program untidy_program.c)
set_target_properties(untidy_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(untidy_program PRIVATE _GNU_SOURCE)
target_compile_options(untidy_program PRIVATE -fno-sanitize=all)
target_link_options(untidy_program PRIVATE -fno-sanitize=all)
target_compile_definitions(rewind_test PRIVATE UBHUNT_UNTIDY_PROGRAM="$<TARGET_FILE:untidy_program>")
add_dependencies(rewind_test untidy_program)

# It is loaded into programs that have no LLVM too, so it links with none.
add_library(faulty_llvm MODULE faulty_llvm.c)
target_include_directories(faulty_llvm PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(faulty_llvm SYSTEM PRIVATE ${llvm_flags})
target_compile_definitions(faulty_llvm PRIVATE _GNU_SOURCE LINKED_RELEASE="${llvm_major}" LINKED_OPT="${LLVM_TOOLS}/opt")
target_compile_options(faulty_llvm PRIVATE -fno-sanitize=all)
target_link_options(faulty_llvm PRIVATE -fno-sanitize=all -Wl,-z,lazy)

cmake_host_system_information(RESULT processors QUERY NUMBER_OF_LOGICAL_CORES)
find_program(LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS} REQUIRED)
math(EXPR workers "${processors} + 1") # many tests wait for a time limit
set(lit_command ${LIT} -v -j${workers} --param bin=${PROJECT_BINARY_DIR}/bin --param llvm=${LLVM_TOOLS}
                --param build=${PROJECT_BINARY_DIR} --param cmake=${CMAKE_COMMAND}
                --param output=${CMAKE_CURRENT_BINARY_DIR}/lit)
add_test(NAME commands COMMAND ${lit_command} ${CMAKE_CURRENT_SOURCE_DIR}/lit)
set_tests_properties(commands PROPERTIES TIMEOUT 1200 PROCESSORS ${processors})

# What `./dev sanitize` runs: the unit tests and a sample of the command tests.
add_test(NAME sample CONFIGURATIONS sample
         COMMAND ${lit_command} --filter "files.test|memory.ll|miscompile|faults|script|mock.test|campaign.test|campaign-6c25dee|corpus.test"
                 ${CMAKE_CURRENT_SOURCE_DIR}/lit)
set_tests_properties(sample PROPERTIES LABELS sanitized TIMEOUT 600 PROCESSORS ${processors})

# The longest start first, so that no processor waits for them at the end.
set_tests_properties(oracle_test operations_test PROPERTIES COST 100)

# The labelled sets are not part of the project. Without them these report a skip.
set(UBHUNT_DATA ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "The labelled data sets")
foreach(set pairs alive2-suite known-bugs)
  add_test(NAME labels_${set} COMMAND python3 -B ${PROJECT_SOURCE_DIR}/bench/labels.py --bin ${PROJECT_BINARY_DIR}/bin
                                      --data ${UBHUNT_DATA} ${set})
  set_tests_properties(labels_${set} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
