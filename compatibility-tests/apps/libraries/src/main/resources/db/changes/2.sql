--liquibase formatted sql

--changeset example:2
create table d (id int);
