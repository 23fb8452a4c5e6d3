-- Whether an agent's row leaves any doubt that its node runs all that it was assigned. Few do, so the fleet's status finds
-- them by the index, and counts the nodes of their clusters alone.
alter table agent add column ailing boolean generated always as (
    connection_id is null
    or ((report ->> 'generation')::bigint = generation) is not true
    or report -> 'services' = '[]'
    or jsonb_path_exists(report, '$.services[*] ? (@.state != "RUNNING")')) stored;
create index agent_ailing on agent (cluster_id) where ailing;
