add_executable(predict prediction/predict.c)
target_link_libraries(predict PRIVATE slidekit)
