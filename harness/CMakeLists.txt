# A library for each layer. It finds the headers of its own folder and of the layers that it links to,
# and no others, so an include that points the wrong way does not build.
#
# Every user builds the harness before a first verdict, and it mostly waits for compilers. So it is
# built for build time: shared headers are parsed once, each layer is one translation unit, and only
# hot code is optimised.
function(assay_layer name)
  set(headers "${CMAKE_CURRENT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${headers}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${name}" "${headers}/${name}" SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
  add_library(assay-${name} OBJECT ${sources})
  target_include_directories(assay-${name} PUBLIC "${headers}")
  list(TRANSFORM ARGN PREPEND assay-)
  target_link_libraries(assay-${name} PUBLIC ${ARGN})
  set_target_properties(assay-${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

assay_layer(base libraries)
assay_layer(model base)
assay_layer(toolchain model)
assay_layer(sim model)
assay_layer(device sim)
assay_layer(testing toolchain device)
assay_layer(workflows testing)
assay_layer(analysis model)
assay_layer(cli workflows analysis)

target_compile_options(assay-base PUBLIC -Wall -Wextra -Wno-missing-field-initializers)
target_precompile_headers(assay-base PRIVATE
  <algorithm> <filesystem> <functional> <map> <optional> <set> <string> <vector>
  <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)
foreach(name model toolchain device testing workflows analysis cli)
  target_precompile_headers(assay-${name} REUSE_FROM assay-base)
endforeach()

# These go through millions of values. They stay out of their layers' units, to be optimised alone.
set_source_files_properties(analysis/history/timeline.cpp base/json.cpp base/shell.cpp base/statistics.cpp
  workflows/compile_time/pass_names.cpp workflows/compile_time/profile.cpp workflows/compile_time/symbol_table.cpp
  PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
target_compile_options(assay-sim PRIVATE -O2 -ffp-contract=off -frounding-math)
# In one unit the two simulators would use up what the compiler allows for inlining.
get_target_property(amdgpu_sources assay-sim SOURCES)
set_source_files_properties(${amdgpu_sources} PROPERTIES UNITY_GROUP ptx)
list(FILTER amdgpu_sources INCLUDE REGEX "/harness/sim/amdgpu/")
set_source_files_properties(${amdgpu_sources} PROPERTIES UNITY_GROUP amdgpu)
set_target_properties(assay-sim PROPERTIES UNITY_BUILD_MODE GROUP)
# The generator's evaluator takes much of a conformance test's time, so its folder is built apart.
get_target_property(testing_sources assay-testing SOURCES)
set(generator_sources ${testing_sources})
list(FILTER generator_sources INCLUDE REGEX "/harness/testing/generated/ir/")
list(REMOVE_ITEM testing_sources ${generator_sources})
set_target_properties(assay-testing PROPERTIES SOURCES "${testing_sources}")
add_library(assay-generator OBJECT ${generator_sources})
target_link_libraries(assay-generator PRIVATE assay-testing)
target_compile_options(assay-generator PRIVATE -O1)
set_source_files_properties(${generator_sources} PROPERTIES UNITY_GROUP evaluator)
list(FILTER generator_sources INCLUDE REGEX "/generated/ir/operations/")
set_source_files_properties(${generator_sources} PROPERTIES UNITY_GROUP operations)
set_target_properties(assay-generator PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(assay-device PRIVATE ../kernels)
target_link_libraries(assay-cli PRIVATE CLI11::CLI11)
target_compile_definitions(assay-cli PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")

# An object library's objects go only into what names it, so that what registers itself is all there.
set(below_cli base model toolchain sim device generator testing workflows analysis kernels)
list(TRANSFORM below_cli PREPEND assay-)
# Of the copies of an inline function the linker keeps the first, so the optimised ones lead.
add_executable(assay $<TARGET_OBJECTS:assay-sim> $<TARGET_OBJECTS:assay-generator> $<TARGET_OBJECTS:assay-cli>)
target_link_libraries(assay PRIVATE ${below_cli} CLI11::CLI11)
# So that LD_LIBRARY_PATH, which a bundle sets, comes before the paths of this machine.
target_link_options(assay PRIVATE LINKER:--enable-new-dtags)

if(ASSAY_SELF_TESTS)
  find_package(GTest REQUIRED)
  find_package(Python3 REQUIRED)
  file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS *_test.cpp)
  add_executable(assay-unit-tests EXCLUDE_FROM_ALL ${unit_tests})
  target_link_libraries(assay-unit-tests PRIVATE ${below_cli} GTest::gmock GTest::gtest_main)
  set_target_properties(assay-unit-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  add_custom_target(check USES_TERMINAL VERBATIM
    COMMAND "${PROJECT_SOURCE_DIR}/tests/run" "${PROJECT_BINARY_DIR}" "${Python3_EXECUTABLE}"
    DEPENDS assay assay-unit-tests)
endif()
