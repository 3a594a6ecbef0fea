# The host side of every family. The kernels themselves are compiled by the toolchain under test.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(assay-kernels OBJECT ${sources})
target_include_directories(assay-kernels PRIVATE .)
target_link_libraries(assay-kernels PUBLIC assay-testing)
# References and peers are timed beside the kernels, so they get every chance; one that is checked
# for exact decisions must not be contracted. The rest only has to fill and check large buffers.
file(GLOB timed CONFIGURE_DEPENDS */reference.cpp */peers.cpp)
target_compile_options(assay-kernels PRIVATE -O1 -ffp-contract=off)
set_source_files_properties(${timed} PROPERTIES COMPILE_OPTIONS -O3)
# Each family has a namespace of its own, so several can share a translation unit and its headers.
set_target_properties(assay-kernels PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)
