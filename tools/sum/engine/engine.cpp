#include "sum/engine/engine.hpp"

#include "sum/engine/progress.hpp"
#include "sum/engine/work_queue.hpp"
#include "sum/engine/worker.hpp"
#include "sum/errors.hpp"
#include "sum/parts.hpp"

#include <exception>

namespace sum {

std::string task::complaint() const {
    switch (result.problem) {
    case fault::changed:
        return shell_quoted(name) + ": the file was cut short or rewritten while it was read";
    case fault::too_many_parts:
        return shell_quoted(name) + ": --part-size makes more than " + std::to_string(max_parts) +
               " parts of it; choose a larger size";
    case fault::is_output:
        return shell_quoted(name) + ": this input is also the output file";
    default:
        return file_error(name, result.error);
    }
}

void run_tasks(const task_flow& flow, const engine_settings& settings, console& out) {
    progress meter{out, settings.progress};
    const auto work = [&](work_queue& queue) {
        try {
            worker{queue, settings, meter}.run();
        } catch (const std::exception& error) {
            out.give_up(error.what());
        }
    };
    work_queue queue{flow, settings, out, meter, work};
    work(queue);
    queue.join_helpers();
    out.show_progress("");
}

} // namespace sum
