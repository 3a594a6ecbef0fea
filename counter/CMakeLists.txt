# The instruction counter: see docs/counter.md. It shares a process with the program that it counts, so it
# has no C library, and touches none of that program's vector registers or thread-local storage.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  return()
endif()

# A sanitiser or coverage, which the user may have asked for, needs a runtime.
set(CMAKE_CXX_FLAGS "")
set(CMAKE_EXE_LINKER_FLAGS "")
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(assay-count ${sources})
target_include_directories(assay-count PRIVATE ../harness)  # For the format of its records alone.
target_compile_options(assay-count PRIVATE -O2 -Wall -Wextra -Wno-missing-field-initializers -fno-pie -fno-builtin
  -mno-sse -mno-mmx -fno-stack-protector -fno-exceptions -fno-rtti -fno-threadsafe-statics -U_FORTIFY_SOURCE
  -U_GLIBCXX_ASSERTIONS -ffunction-sections)
# The address is kOwnProgram of layout.h.
target_link_options(assay-count PRIVATE -static -nostdlib -no-pie LINKER:-Ttext-segment=0x70000000,--gc-sections)
set_target_properties(assay-count PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 SKIP_BUILD_RPATH ON
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/assay")
add_dependencies(assay assay-count)
