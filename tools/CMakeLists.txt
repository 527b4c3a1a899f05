add_executable(slidekit_program
  main.c
  cli/arguments.c cli/control.c cli/folder.c cli/messages.c cli/options.c cli/output.c
  cli/resources.c
  boards/generated.c boards/instance.c boards/sources.c
  batch/answer.c batch/prose.c batch/row.c
  experiment/batch.c experiment/crew.c experiment/entry.c experiment/experiment.c experiment/file.c
  experiment/journal.c experiment/plan.c experiment/record.c experiment/results.c
  experiment/schedule.c experiment/spool.c experiment/task.c experiment/worker.c
  verify/checks.c verify/exhaustive.c verify/heuristics.c verify/oracle.c
  verify/published.c
  report/charts.c report/formats.c report/html.c report/latex.c report/load.c report/runs.c
  report/sweeps.c report/tables.c
  statistics/estimates.c statistics/summary.c statistics/tables.c
  plots/depths.c  plots/figure.c plots/gnuplot.c plots/groups.c plots/input.c
  plots/maps.c
  commands/check.c commands/enumerate.c commands/generate.c commands/pdb.c commands/plot.c
  commands/report.c commands/run.c commands/solve.c commands/verify.c)
target_include_directories(slidekit_program PRIVATE .)
target_include_directories(slidekit_program SYSTEM PRIVATE ${XXHASH_INCLUDE_DIRS})
# The shared library, so that plugins call the same copy of it.
target_link_libraries(slidekit_program PRIVATE slidekit m)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(slidekit_program PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})

# The program finds its files from its own place, so the build tree mirrors an installed one.
file(RELATIVE_PATH bin_to_share ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/slidekit)
set(bin_dir ${PROJECT_BINARY_DIR}/bin)
set_target_properties(slidekit_program PROPERTIES
  OUTPUT_NAME slidekit RUNTIME_OUTPUT_DIRECTORY ${bin_dir})
set_source_files_properties(cli/resources.c PROPERTIES
  COMPILE_DEFINITIONS BIN_TO_SHARE="${bin_to_share}")

function(add_resources folder)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${bin_dir}/${bin_to_share}/${folder}/${name} COPYONLY)
  endforeach()
  install(FILES ${files} DESTINATION ${CMAKE_INSTALL_DATADIR}/slidekit/${folder})
endfunction()
add_resources(plots plots/*.gp)
add_resources(data ../data/*.csv ../data/README.md)
add_resources(data/instances ../data/instances/*.csv)

install(TARGETS slidekit_program)
