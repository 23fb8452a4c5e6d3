-- An event may wake an operation before its next try is due. An error before this time is not counted.
alter table operation add column retry_at timestamptz;
