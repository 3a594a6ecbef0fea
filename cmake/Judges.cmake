# Links the judges into one folder, which comes first on every test's PATH.
# ASSAY_JUDGE_<name> chooses one by hand.

set(judges_dir "${PROJECT_BINARY_DIR}/libexec/assay/judges")
set(cuda_judges_dir "${PROJECT_BINARY_DIR}/libexec/assay/cuda-judges")
file(REMOVE_RECURSE "${judges_dir}" "${cuda_judges_dir}")
file(MAKE_DIRECTORY "${judges_dir}")

# Debian keeps each LLVM in a prefix of its own, with lit inside it; the newest is the best judge.
file(GLOB llvm_prefixes "/usr/lib/llvm-[0-9]*")
list(SORT llvm_prefixes COMPARE NATURAL ORDER DESCENDING)

file(GLOB cuda_toolkits "/usr/local/cuda-[0-9]*")
set(ASSAY_OTHER_CUDA_TOOLKITS "${cuda_toolkits}" CACHE STRING
  "CUDA toolkits whose ptxas and nvlink judge what ASSAY_JUDGE_ptxas and ASSAY_JUDGE_nvlink do not know")

function(assay_judge name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "REQUIRED" "" "ALSO_NAMED")
  find_program(ASSAY_JUDGE_${name} NAMES ${name} ${ARG_ALSO_NAMED} NAMES_PER_DIR
    HINTS ${llvm_prefixes} PATHS /usr/local/cuda ${ASSAY_OTHER_CUDA_TOOLKITS}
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
foreach(name not split-file ld.lld llvm-readelf llvm-objdump llvm-strip llvm-dwarfdump fatbinary spirv-val spirv-dis
    valgrind llvm-reduce)
  assay_judge(${name})
endforeach()

set(old_spirv_val "${PROJECT_BINARY_DIR}/libexec/assay/old-spirv-val")
file(REMOVE "${old_spirv_val}")
execute_process(COMMAND "${judges_dir}/spirv-val" --version OUTPUT_VARIABLE spirv_val_banner ERROR_QUIET)
if(spirv_val_banner MATCHES "SPIRV-Tools v([0-9]+)" AND CMAKE_MATCH_1 LESS 2024)
  message(STATUS "Judge spirv-val: older than 2024.1; some tests will be reported as unsupported")
  file(RENAME "${judges_dir}/spirv-val" "${old_spirv_val}")
  configure_file(cmake/old-spirv-val.sh "${judges_dir}/spirv-val" COPYONLY)
endif()

# In the judge's place stands a script that chooses among its releases, which are numbered in order.
function(assay_cuda_judge name)
  assay_judge(${name})
  if(NOT ASSAY_JUDGE_${name})
    return()
  endif()
  list(TRANSFORM ASSAY_OTHER_CUDA_TOOLKITS APPEND "/bin/${name}" OUTPUT_VARIABLE others)
  set(number 10)
  foreach(program "${ASSAY_JUDGE_${name}}" ${others})
    if(EXISTS "${program}")
      file(MAKE_DIRECTORY "${cuda_judges_dir}/${number}")
      file(CREATE_LINK "${program}" "${cuda_judges_dir}/${number}/${name}" SYMBOLIC)
    else()
      message(STATUS "Judge ${name}: ${program} does not exist")
    endif()
    math(EXPR number "${number} + 1")
  endforeach()
  file(REMOVE "${judges_dir}/${name}")
  configure_file(cmake/cuda-judge.sh "${judges_dir}/${name}" COPYONLY)
endfunction()
assay_cuda_judge(ptxas)
assay_cuda_judge(nvlink)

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
