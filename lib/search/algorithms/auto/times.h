/* Rough times in nanoseconds, from which `auto` decides what will pay. Only their ratios matter. */
#pragma once

#define MANHATTAN_NODE 1.0
#define SMALL_MANHATTAN_NODE 6.0 /* in searches too short for the vector code */
#define PDB_NODE 20.0
#define GENERAL_NODE 60.0 /* under other costs, with or without pattern databases */
#define BEAM_NODE 40.0
#define SAMPLED_NODE 600.0 /* under a catalogue's candidates */

#define DISTANCE_ENTRY 25.0
#define BUILT_BYTE 8.0
#define MULTI_BUILT_BYTE 120.0
#define WEIGHTED_BUILT_BYTE 30.0
#define LOADED_BYTE 0.005
#define CATALOGUE_BUILT_BYTE 50.0
#define CATALOGUE_LOADED_BYTE 0.25
#define FSM_SEQUENCE 200.0 /* to build an automaton, for each unit of its SlideFsmSize */
#define FULL_FSM (FSM_SEQUENCE * (double)SLIDE_FSM_FULL)
