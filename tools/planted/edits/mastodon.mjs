const api = (file, from, to, expect) => ({ file, from, to, expect });
const web = (file, from, to, expect) => ({ file: `app/javascript/mastodon/${file}`, from, to, expect });
const ROUTES = "config/routes/api.rb";
const VOTES = "app/controllers/api/v1/polls/votes_controller.rb";
const NOTES = "app/controllers/api/v1/accounts/notes_controller.rb";
const [SEARCH, STATUS] = ["search", "status"].map((name) => `app/serializers/rest/${name}_serializer.rb`);

export const breaks = [
  web("api/tags.ts", "/unfollow`", "/unfolow`", /^error POST .*unfolow/),
  web("actions/blocks.js", "/api/v1/blocks", "/api/v1/block", /^error GET \/api\/v1\/block:/),
  web("api/lists.ts", "apiRequestPut<ApiListJSON>", "apiRequestPost<ApiListJSON>", /^error POST \/api\/v1\/lists\//),
  web(
    "api/polls.ts",
    "apiRequestGet<ApiPollJSON>",
    "apiRequestPost<ApiPollJSON>",
    /^error POST \/api\/v1\/polls\/\{\w*\}:/,
  ),
  api(ROUTES, /resources :mutes, .*/, "", /^breaking GET \/api\/v1\/mutes/),
  api(ROUTES, /resources :bookmarks, .*/, "", /^breaking GET \/api\/v1\/bookmarks/),
  api(SEARCH, /has_many :hashtags.*/, "", /^(error|breaking) .*search.*"hashtags"/),
  api(STATUS, ":visibility, :language", ":language", /^(error|breaking) .*"visibility"/),
  api(VOTES, "params.require(:choices)", "params.require(:ballot)\n    $&", /^(error|breaking) .*"ballot"/),
  api(NOTES, "def create", "$&\n    params.require(:subject)", /^(error|breaking) .*"subject"/),
];

export const refactorings = [
  api(ROUTES, /( +resources :blocks, .*\n)( +resources :mutes, .*\n)/, "$2$1"),
  api(ROUTES, "resources :bookmarks, only: [:index]", "get 'bookmarks', to: 'bookmarks#index'"),
  api(ROUTES, "resources :favourites, only: [:index]", "resources :favourites, only: %i(index)"),
  api(VOTES, /set_poll/g, "load_poll"),
  api(VOTES, /^/, "# A comment\n\n\n"),
  api(NOTES, "if params[:comment].blank?", "comment = params[:comment]\n    if comment.blank?"),
  api(SEARCH, /( +has_many :accounts.*\n)( +has_many :statuses.*\n)/, "$2$1"),
  api(STATUS, ":id, :created_at,", ":id\n  attributes :created_at,"),
  web("api/polls.ts", "`v1/polls/${pollId}`", "'v1/polls/' + pollId"),
  { file: "app/javascript/mastodon/actions/blocks.js", moveTo: "app/javascript/mastodon/actions/blocks.jsx" },
];
