# Runs each project's controller on Rails, and prints its response to each query.
require "json"
require "logger"
require "action_controller"

job = JSON.parse($stdin.read)
results = job["projects"].map do |files|
  Object.send(:remove_const, :RunsController) if defined?(RunsController)
  TOPLEVEL_BINDING.eval(files["app/controllers/runs_controller.rb"])
  action = RunsController.action(:show)
  job["queries"].map do |query|
    status, _headers, body = action.call(Rack::MockRequest.env_for("/run?#{query}"))
    [status, body.to_enum(:each).to_a.join]
  end
end
puts JSON.generate(results)
