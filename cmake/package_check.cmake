# cpack runs this before it packs.
if(NOT EXISTS ${CPACK_LIMNER_WEB_BUILD}/limner.js)
    message(FATAL_ERROR "A package holds the browser's build too, and ${CPACK_LIMNER_WEB_BUILD} has none. "
        "Run scripts/package, or name another folder in the CMake variable LIMNER_WEB_BUILD.")
endif()
