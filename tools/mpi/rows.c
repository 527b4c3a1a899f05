#include "mpi/rows.h"

#include "cli/control.h"
#include "cli/messages.h"

#include <mpi.h>
#include <string.h>

/* Rank 0 answers WANT with a TASK once it has one. It sends each rank one END, which may come at
 * any time, and each sends one BYE. BACK is a task, followed by the number of its finished rows. */
typedef enum { TAG_WANT, TAG_ROWS, TAG_BACK, TAG_BYE, TAG_TASK, TAG_END } Tag;

enum { PAUSE_MICROSECONDS = 200, MOST_ROW_BYTES = 1 << 28 };

typedef struct {
    int rank;
    Tag tag;
    char *data;
    size_t bytes;
} Message;

/* Without waiting, which in MPI would keep a processor busy. Free the data with g_free(). */
static bool poll_message(Message *message) {
    MPI_Status status;
    int waiting = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &status);
    if (!waiting)
        return false;
    int bytes = 0;
    MPI_Get_count(&status, MPI_BYTE, &bytes);
    *message =
        (Message){status.MPI_SOURCE, (Tag)status.MPI_TAG, g_malloc((size_t)bytes), (size_t)bytes};
    MPI_Recv(message->data, bytes, MPI_BYTE, message->rank, (int)message->tag, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return true;
}

static void send_message(int rank, Tag tag, const void *data, size_t bytes) {
    MPI_Send(data, (int)bytes, MPI_BYTE, rank, (int)tag, MPI_COMM_WORLD);
}

/* On the other ranks. */

typedef struct {
    GString *rows;
    bool ended;
} Helper;

static void send_rows(Helper *helper) {
    if (helper->rows->len > 0)
        send_message(0, TAG_ROWS, helper->rows->str, helper->rows->len);
    g_string_truncate(helper->rows, 0);
}

/* A task, or NULL at the end. */
static Task *await_answer(Helper *helper) {
    Message message = {0};
    while (!helper->ended && !poll_message(&message))
        g_usleep(PAUSE_MICROSECONDS);
    helper->ended = message.tag != TAG_TASK;
    return (Task *)(void *)message.data;
}

static Task *ask_for_task(void *data) {
    send_message(0, TAG_WANT, NULL, 0);
    return await_answer(data);
}

static void send_back(void *data, Task *task, uint32_t finished) {
    const size_t bytes = task->bytes;
    g_autofree char *message = g_realloc(task, bytes + sizeof finished);
    memcpy(message + bytes, &finished, sizeof finished);
    send_rows(data);
    send_message(0, TAG_BACK, message, bytes + sizeof finished);
}

static void keep_row(void *data, const char *line, size_t bytes) {
    Helper *helper = data;
    if (helper->rows->len + bytes > MOST_ROW_BYTES)
        send_rows(helper);
    g_string_append_len(helper->rows, line, (gssize)bytes);
}

static bool report_in(void *data) {
    Helper *helper = data;
    Message message;
    send_rows(helper);
    helper->ended = helper->ended || poll_message(&message); /* nothing else comes unasked */
    return !helper->ended;
}

static void help(const Experiment *experiment, Share share) {
    g_autoptr(GString) rows = g_string_new(NULL);
    Helper helper = {.rows = rows};
    if (experiment)
        run_crew(experiment, (Staffing){1, share},
                 &(const Dispatcher){ask_for_task, send_back, keep_row, report_in, &helper, false});
    send_rows(&helper);
    send_message(0, TAG_BYE, NULL, 0);
    while (!helper.ended)
        g_free(await_answer(&helper));
}

/* On rank 0. */

typedef struct {
    const Dispatcher *batch; /* NULL if there is none */
    Task *spare;             /* taken, to see whether there was one */
    int ranks, present;
    GQueue waiting;
    bool stopping;
} Leader;

static Task *take(void *data) {
    Leader *leader = data;
    return leader->spare ? g_steal_pointer(&leader->spare)
                         : leader->batch->take(leader->batch->data);
}

static void hand_back(void *data, Task *task, uint32_t finished) {
    const Dispatcher *batch = ((Leader *)data)->batch;
    batch->hand_back(batch->data, task, finished);
}

static void deliver(void *data, const char *line, size_t bytes) {
    const Dispatcher *batch = ((Leader *)data)->batch;
    batch->deliver(batch->data, line, bytes);
}

static void heed(Leader *leader, Message message) {
    g_autofree char *data = message.data;
    if (message.tag == TAG_WANT) {
        g_queue_push_tail(&leader->waiting,
                          GINT_TO_POINTER(message.rank)); // NOLINT(performance-no-int-to-ptr)
    } else if (message.tag == TAG_BYE) {
        leader->present--;
    } else if (!leader->batch) {
        return; /* no task went out */
    } else if (message.tag == TAG_BACK) {
        uint32_t finished = 0;
        memcpy(&finished, data + message.bytes - sizeof finished, sizeof finished);
        hand_back(leader, (Task *)(void *)g_steal_pointer(&data), finished);
    } else {
        for (const char *line = data, *end = NULL;
             (end = memchr(line, '\n', message.bytes - (size_t)(line - data))); line = end + 1)
            deliver(leader, line, (size_t)(end + 1 - line));
    }
}

static bool serve(void *data) {
    Leader *leader = data;
    for (Message message; poll_message(&message);)
        heed(leader, message);
    leader->stopping |=
        !leader->batch || !leader->batch->tick(leader->batch->data) || interrupted();
    for (Task *task = NULL;
         !leader->stopping && leader->waiting.length > 0 && (task = take(leader)); g_free(task))
        send_message(GPOINTER_TO_INT(g_queue_pop_head(&leader->waiting)), TAG_TASK, task,
                     task->bytes);
    return !leader->stopping;
}

static void dismiss(Leader *leader) {
    g_autofree MPI_Request *requests = g_new(MPI_Request, (size_t)leader->ranks);
    for (int rank = 1; rank < leader->ranks; rank++)
        MPI_Isend(NULL, 0, MPI_BYTE, rank, TAG_END, MPI_COMM_WORLD, &requests[rank]);
    for (leader->stopping = true; leader->present > 0; g_usleep(PAUSE_MICROSECONDS))
        serve(leader);
    MPI_Waitall(leader->ranks - 1, requests + 1, MPI_STATUSES_IGNORE);
    g_queue_clear(&leader->waiting);
    g_clear_pointer(&leader->spare, g_free);
}

/* Rows may come back from others after its own crew has run out. */
static void lead(const Experiment *experiment, Staffing staffing, const Dispatcher *batch,
                 void *data) {
    Leader *leader = data;
    leader->batch = batch;
    while (serve(leader)) {
        leader->spare = take(leader);
        if (leader->spare)
            leader->stopping |=
                !run_crew(experiment, (Staffing){1, staffing.share},
                          &(const Dispatcher){take, hand_back, deliver, serve, leader, true});
        else if ((int)leader->waiting.length == leader->present)
            break;
        g_usleep(PAUSE_MICROSECONDS);
    }
    dismiss(leader);
}

void run_batch_on_ranks(const Experiment *experiment, const Settings *settings, Share share) {
    int rank = 0;
    Leader leader = {0};
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &leader.ranks);
    leader.present = leader.ranks - 1;
    if (rank != 0) {
        help(experiment, share);
        return;
    }
    if (experiment)
        run_batch(experiment, settings, (Staffing){(uint32_t)leader.ranks, share}, lead, &leader);
    if (!leader.batch)
        dismiss(&leader);
}
