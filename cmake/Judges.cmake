# Links the judges into one folder, which comes first on every test's PATH.
# ASSAY_JUDGE_<name> chooses one by hand.

set(judges_dir "${PROJECT_BINARY_DIR}/libexec/assay/judges")
file(REMOVE_RECURSE "${judges_dir}")
file(MAKE_DIRECTORY "${judges_dir}")

# Debian keeps each LLVM in a prefix of its own, with lit inside it; the newest is the best judge.
file(GLOB llvm_prefixes "/usr/lib/llvm-[0-9]*")
list(SORT llvm_prefixes COMPARE NATURAL ORDER DESCENDING)

function(assay_judge name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "REQUIRED" "" "ALSO_NAMED")
  find_program(ASSAY_JUDGE_${name} NAMES ${name} ${ARG_ALSO_NAMED} NAMES_PER_DIR
    HINTS ${llvm_prefixes} PATHS /usr/local/cuda
    PATH_SUFFIXES bin libexec/llvm build/utils/lit)
  if(ASSAY_JUDGE_${name})
    file(CREATE_LINK "${ASSAY_JUDGE_${name}}" "${judges_dir}/${name}" SYMBOLIC)
    message(STATUS "Judge ${name}: ${ASSAY_JUDGE_${name}}")
  elseif(ARG_REQUIRED)
    message(FATAL_ERROR "${name} was not found: install it (see docs/ctest.md) or set ASSAY_JUDGE_${name}")
  else()
    message(STATUS "Judge ${name}: not found; tests that need it will be reported as unsupported")
    configure_file(cmake/missing-judge.sh.in "${judges_dir}/${name}" @ONLY
      FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  endif()
endfunction()

assay_judge(lit REQUIRED ALSO_NAMED lit.py llvm-lit)
assay_judge(FileCheck REQUIRED)
assay_judge(python3 REQUIRED)
foreach(name not split-file ld.lld llvm-readelf llvm-objdump llvm-strip llvm-dwarfdump ptxas nvlink spirv-val spirv-dis
    valgrind llvm-reduce)
  assay_judge(${name})
endforeach()

# Under another name, so that no script can take it for the toolchain's.
assay_judge(reference-llc ALSO_NAMED llc)

set(ASSAY_OPENCL_VENDORS "" CACHE PATH "A folder of .icd files whose first device runs SPIR-V (empty: the system's)")
find_path(ASSAY_CUDA_SDK nvvm/libdevice/libdevice.10.bc PATHS ${CMAKE_PREFIX_PATH} /usr/local/cuda
  PATH_SUFFIXES targets/${CMAKE_SYSTEM_PROCESSOR}-linux NO_DEFAULT_PATH
  DOC "The CUDA toolkit whose headers and libdevice clang compiles against")

function(assay_pin name folder)
  file(REMOVE "${PROJECT_BINARY_DIR}/libexec/assay/${name}")
  if(folder)
    file(CREATE_LINK "${folder}" "${PROJECT_BINARY_DIR}/libexec/assay/${name}" SYMBOLIC)
  endif()
endfunction()
assay_pin(opencl-vendors "${ASSAY_OPENCL_VENDORS}")
assay_pin(cuda-sdk "${ASSAY_CUDA_SDK}")
