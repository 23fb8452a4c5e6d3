-- The tables and columns that Quartz 2.5's JDBC job store queries, kept in a schema of their own.
create schema quartz;

create table quartz.job_details (
    sched_name        text,
    job_name          text,
    job_group         text,
    description       text,
    job_class_name    text    not null,
    is_durable        boolean not null,
    is_nonconcurrent  boolean not null,
    is_update_data    boolean not null,
    requests_recovery boolean not null,
    job_data          bytea,
    primary key (sched_name, job_name, job_group)
);

create table quartz.triggers (
    sched_name     text,
    trigger_name   text,
    trigger_group  text,
    job_name       text   not null,
    job_group      text   not null,
    description    text,
    next_fire_time bigint,
    prev_fire_time bigint,
    priority       integer,
    trigger_state  text   not null,
    trigger_type   text   not null,
    start_time     bigint not null,
    end_time       bigint,
    calendar_name  text,
    misfire_instr  smallint,
    job_data       bytea,
    primary key (sched_name, trigger_name, trigger_group),
    foreign key (sched_name, job_name, job_group) references quartz.job_details
);
create index on quartz.triggers (sched_name, trigger_state, next_fire_time);
create index on quartz.triggers (sched_name, job_name, job_group);

-- Each type of trigger extends quartz.triggers with a table of its own. Airdock uses simple triggers alone.
create table quartz.simple_triggers (
    sched_name      text,
    trigger_name    text,
    trigger_group   text,
    repeat_count    bigint not null,
    repeat_interval bigint not null,
    times_triggered bigint not null,
    primary key (sched_name, trigger_name, trigger_group),
    foreign key (sched_name, trigger_name, trigger_group) references quartz.triggers
);

create table quartz.fired_triggers (
    sched_name        text,
    entry_id          text,
    trigger_name      text    not null,
    trigger_group     text    not null,
    instance_name     text    not null,
    fired_time        bigint  not null,
    sched_time        bigint  not null,
    priority          integer not null,
    state             text    not null,
    job_name          text,
    job_group         text,
    is_nonconcurrent  boolean,
    requests_recovery boolean,
    primary key (sched_name, entry_id)
);

create table quartz.paused_trigger_grps (
    sched_name    text,
    trigger_group text,
    primary key (sched_name, trigger_group)
);

create table quartz.scheduler_state (
    sched_name        text,
    instance_name     text,
    last_checkin_time bigint not null,
    checkin_interval  bigint not null,
    primary key (sched_name, instance_name)
);

create table quartz.locks (
    sched_name text,
    lock_name  text,
    primary key (sched_name, lock_name)
);
