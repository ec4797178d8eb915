# What building for the browser adds. Each module is plain WebAssembly, whose imports are the TypeScript in js/: none
# of Emscripten's JavaScript is used, which keeps pages small and the same under any version of it.

# Highway is only headers here. They are reached through a link, since their neighbours are the desktop's.
find_path(LIMNER_HIGHWAY_HEADERS hwy/highway.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/highway)
file(CREATE_LINK ${LIMNER_HIGHWAY_HEADERS}/hwy ${PROJECT_BINARY_DIR}/highway/hwy SYMBOLIC)
add_library(hwy::hwy INTERFACE IMPORTED)
target_include_directories(hwy::hwy INTERFACE ${PROJECT_BINARY_DIR}/highway)

# Emscripten turns inlining off for size, which makes C++ larger.
set(LIMNER_SMALL -Oz -finline-functions)
set(LIMNER_FAST "-Os;-finline-functions;-fno-unroll-loops;-fno-vectorize;-fno-slp-vectorize")

# With the second of these, a NaN that is made an integer cannot trap.
set(LIMNER_WASM_FEATURES -msimd128 -mnontrapping-fptoint -mbulk-memory -msign-ext)
set(LIMNER_WASM_MODULE -sSTANDALONE_WASM -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=1MB -sMALLOC=emmalloc)
add_library(limner_wasm INTERFACE)
target_compile_options(limner_wasm INTERFACE ${LIMNER_WASM_FEATURES} -fwasm-exceptions)
# Emscripten 3.1.6 can move a load that fills a vector past a store to the same place. In the vectors that it makes of
# plain code, that turned `transform = transform * rotation` into a shear.
target_compile_options(limner_wasm INTERFACE -fno-vectorize -fno-slp-vectorize)
target_link_options(limner_wasm INTERFACE -O2 -fwasm-exceptions ${LIMNER_WASM_MODULE})

set(LIMNER_ESBUILD ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild CACHE INTERNAL "")

# Bundles an entry point, which is given from the project's root. Further arguments are esbuild's.
function(limner_bundle output entry)
    cmake_parse_arguments(PARSE_ARGV 2 BUNDLE "" "" "DEPENDS")
    string(REGEX MATCH "^[^/]+" folder ${entry})
    file(GLOB typescript CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*/*.ts) # not js/api/generated
    add_custom_command(OUTPUT ${output} DEPENDS ${typescript} ${BUNDLE_DEPENDS} VERBATIM
        COMMAND ${LIMNER_ESBUILD} ${PROJECT_SOURCE_DIR}/${entry} --bundle --minify --target=es2022
            --log-level=warning --outfile=${output} ${BUNDLE_UNPARSED_ARGUMENTS})
endfunction()
