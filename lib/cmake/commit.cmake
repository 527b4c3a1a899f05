# Sets `commit`, and has the build configured again when that changes. It stays empty outside a
# checkout of slidekit, even inside someone else's.
set(commit "")
find_package(Git QUIET)
if(GIT_FOUND AND EXISTS ${PROJECT_SOURCE_DIR}/.git)
  foreach(query "commit;--short=10;HEAD" "git_dir;--absolute-git-dir")
    list(POP_FRONT query variable)
    execute_process(COMMAND ${GIT_EXECUTABLE} rev-parse ${query}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      OUTPUT_VARIABLE ${variable} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  endforeach()
  if(EXISTS ${git_dir}/logs/HEAD)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${git_dir}/logs/HEAD)
  endif()
endif()
