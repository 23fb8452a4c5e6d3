AWSTemplateFormatVersion: "2010-09-09"
Description: Airdock's control plane, with its network, database and buckets. See docs/aws.md.

Parameters:
  DomainName:
    Description: The host name of the console and the API, such as airdock.example.com.
    Type: String
    AllowedPattern: '([a-z0-9-]+\.)+[a-z0-9-]+'
  HostedZoneId:
    Description: The public Route 53 zone that the name is in.
    Type: AWS::Route53::HostedZone::Id
  AllowedCidr:
    Description: The IPv4 range from which people reach Airdock, such as 203.0.113.7/32.
    Type: String
    AllowedPattern: '(\d{1,3}\.){3}\d{1,3}/([89]|[12]\d|3[0-2])'
    ConstraintDescription: must be an IPv4 range from /8 to /32
  ReleaseObject:
    Description: The release archive in S3, as BUCKET/KEY.
    Type: String
    AllowedPattern: '[a-z0-9.-]+/[\w./-]+'
  ReleaseSha256:
    Description: The archive's SHA-256.
    Type: String
    AllowedPattern: '[0-9a-f]{64}'
  Replicas:
    Description: With more than one, the database has a standby in a second zone too.
    Type: Number
    Default: 1
    AllowedValues: [1, 2, 3]
  InstanceType:
    Description: The control plane's type. It must suit the image.
    Type: String
    Default: m7g.medium
  Image:
    Description: The SSM parameter that names an Amazon Linux 2023 image.
    Type: AWS::SSM::Parameter::Value<AWS::EC2::Image::Id>
    Default: /aws/service/ami-amazon-linux-latest/al2023-ami-kernel-default-arm64
  DatabaseClass:
    Type: String
    Default: db.t4g.small
  NetworkCidr:
    Description: The range of the new VPC, a /16.
    Type: String
    Default: 10.74.0.0/16
    AllowedPattern: '\d{1,3}\.\d{1,3}\.0\.0/16'
  ReachableData:
    Description: >-
      The most of S3 that a spec's dataAccess can give a cluster, besides the data bucket, as ARNs of buckets and of
      their objects, such as arn:aws:s3:::logs,arn:aws:s3:::logs/*.
    Type: CommaDelimitedList
    Default: ""
  DatabaseSnapshot:
    Description: For recovery. The snapshot to make the database from. Any change replaces the database.
    Type: String
    Default: ""
  ExistingKeyArn:
    Description: For recovery in a new stack. The secret with the key that the snapshot was encrypted with.
    Type: String
    Default: ""
    AllowedPattern: '|arn:[\w:/+=.@-]+'

Conditions:
  IsReplicated: !Not [!Equals [!Ref Replicas, "1"]]
  IsNewDatabase: !Equals [!Ref DatabaseSnapshot, ""]
  ReachesOtherData: !Not [!Equals [!Join ["", !Ref ReachableData], ""]]
  IsNewKey: !Equals [!Ref ExistingKeyArn, ""]

Resources:
  # The network. Only the API's balancer and the NAT gateway have public addresses.

  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: !Ref NetworkCidr
      EnableDnsHostnames: true
      EnableDnsSupport: true
      Tags: [{Key: Name, Value: !Ref AWS::StackName}]
  PrivateA:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      AvailabilityZone: !Select [0, !GetAZs ""]
      CidrBlock: !Select [0, !Cidr [!Ref NetworkCidr, 5, 12]]
  PrivateB:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      AvailabilityZone: !Select [1, !GetAZs ""]
      CidrBlock: !Select [1, !Cidr [!Ref NetworkCidr, 5, 12]]
  PrivateC:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      AvailabilityZone: !Select [2, !GetAZs ""]
      CidrBlock: !Select [2, !Cidr [!Ref NetworkCidr, 5, 12]]
  # A balancer sends only to the zones that it is in, so the control plane keeps to these two.
  PublicA:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      AvailabilityZone: !GetAtt PrivateA.AvailabilityZone
      CidrBlock: !Select [3, !Cidr [!Ref NetworkCidr, 5, 12]]
  PublicB:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      AvailabilityZone: !GetAtt PrivateB.AvailabilityZone
      CidrBlock: !Select [4, !Cidr [!Ref NetworkCidr, 5, 12]]

  Internet:
    Type: AWS::EC2::InternetGateway
  InternetAttachment:
    Type: AWS::EC2::VPCGatewayAttachment
    Properties: {VpcId: !Ref Vpc, InternetGatewayId: !Ref Internet}
  PublicRoutes:
    Type: AWS::EC2::RouteTable
    Properties: {VpcId: !Ref Vpc}
  RouteToInternet:
    Type: AWS::EC2::Route
    DependsOn: InternetAttachment
    Properties: {RouteTableId: !Ref PublicRoutes, DestinationCidrBlock: 0.0.0.0/0, GatewayId: !Ref Internet}
  RoutesOfPublicA:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties: {SubnetId: !Ref PublicA, RouteTableId: !Ref PublicRoutes}
  RoutesOfPublicB:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties: {SubnetId: !Ref PublicB, RouteTableId: !Ref PublicRoutes}

  NatAddress:
    Type: AWS::EC2::EIP
    Properties: {Domain: vpc}
  Nat:
    Type: AWS::EC2::NatGateway
    DependsOn: [RouteToInternet, RoutesOfPublicA]
    Properties: {SubnetId: !Ref PublicA, AllocationId: !GetAtt NatAddress.AllocationId}
  PrivateRoutes:
    Type: AWS::EC2::RouteTable
    Properties: {VpcId: !Ref Vpc}
  RouteToNat:
    Type: AWS::EC2::Route
    Properties: {RouteTableId: !Ref PrivateRoutes, DestinationCidrBlock: 0.0.0.0/0, NatGatewayId: !Ref Nat}
  RoutesOfPrivateA:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties: {SubnetId: !Ref PrivateA, RouteTableId: !Ref PrivateRoutes}
  RoutesOfPrivateB:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties: {SubnetId: !Ref PrivateB, RouteTableId: !Ref PrivateRoutes}
  RoutesOfPrivateC:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties: {SubnetId: !Ref PrivateC, RouteTableId: !Ref PrivateRoutes}
  # Runtimes and backups pass the NAT gateway by, and its charge for each gigabyte.
  RouteToS3:
    Type: AWS::EC2::VPCEndpoint
    Properties:
      VpcId: !Ref Vpc
      VpcEndpointType: Gateway
      ServiceName: !Sub com.amazonaws.${AWS::Region}.s3
      RouteTableIds: [!Ref PrivateRoutes]

  ApiGroup:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: The balancer of the Airdock API
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - {IpProtocol: tcp, FromPort: 443, ToPort: 443, CidrIp: !Ref AllowedCidr}
  AgentsGroup:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: The balancer that Airdock agents dial
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - {IpProtocol: tcp, FromPort: 7421, ToPort: 7421, CidrIp: !Ref NetworkCidr}
  ServerGroup:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: The Airdock control plane
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - {IpProtocol: tcp, FromPort: 7420, ToPort: 7420, SourceSecurityGroupId: !Ref ApiGroup}
        - {IpProtocol: tcp, FromPort: 7422, ToPort: 7422, SourceSecurityGroupId: !Ref ApiGroup}
        # 7420 is for its readiness probe.
        - {IpProtocol: tcp, FromPort: 7420, ToPort: 7421, SourceSecurityGroupId: !Ref AgentsGroup}
  DatabaseGroup:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: The Airdock database
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - {IpProtocol: tcp, FromPort: 5432, ToPort: 5432, SourceSecurityGroupId: !Ref ServerGroup}

  # The data, which outlives the stack.

  Key:
    Type: AWS::SecretsManager::Secret
    Condition: IsNewKey
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Description: The key of Airdock's database. Never change it. No copy of the database is of use without it.
      GenerateSecretString: {PasswordLength: 64, ExcludePunctuation: true}
  # These two can be made anew.
  AdminToken:
    Type: AWS::SecretsManager::Secret
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      Description: Airdock's first admin token.
      GenerateSecretString: {PasswordLength: 64, ExcludePunctuation: true}
  DatabasePassword:
    Type: AWS::SecretsManager::Secret
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      Description: The password of Airdock's database.
      GenerateSecretString: {PasswordLength: 40, ExcludePunctuation: true}

  DatabaseSubnets:
    Type: AWS::RDS::DBSubnetGroup
    Properties:
      DBSubnetGroupDescription: The Airdock database
      SubnetIds: [!Ref PrivateA, !Ref PrivateB]
  Database:
    Type: AWS::RDS::DBInstance
    DeletionPolicy: Snapshot
    UpdateReplacePolicy: Snapshot
    Properties:
      Engine: postgres
      DBInstanceClass: !Ref DatabaseClass
      DBSnapshotIdentifier: !If [IsNewDatabase, !Ref AWS::NoValue, !Ref DatabaseSnapshot]
      # A snapshot brings these with it.
      DBName: !If [IsNewDatabase, airdock, !Ref AWS::NoValue]
      MasterUsername: !If [IsNewDatabase, airdock, !Ref AWS::NoValue]
      StorageEncrypted: !If [IsNewDatabase, true, !Ref AWS::NoValue]
      MasterUserPassword: !Sub "{{resolve:secretsmanager:${DatabasePassword}}}"
      StorageType: gp3
      AllocatedStorage: "20"
      MaxAllocatedStorage: 100
      MultiAZ: !If [IsReplicated, true, false]
      BackupRetentionPeriod: 14
      DeleteAutomatedBackups: false
      PubliclyAccessible: false
      DBSubnetGroupName: !Ref DatabaseSubnets
      VPCSecurityGroups: [!Ref DatabaseGroup]

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      VersioningConfiguration: {Status: Enabled}
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules:
          - Id: ExpireOldVersionsAndUnfinishedUploads
            Status: Enabled
            NoncurrentVersionExpiration: {NoncurrentDays: 30}
            ExpiredObjectDeleteMarker: true
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}
  BucketTlsOnly:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  # Without versions, since jobs write and delete their own files all the time.
  DataBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules:
          # A job's files are unfinished uploads until it ends, so this must outlast the longest job.
          - Id: ExpireUnfinishedUploads
            Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}
  DataBucketTlsOnly:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref DataBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt DataBucket.Arn, !Sub "${DataBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  # The most that a cluster's role can do, whatever policy the control plane gives it.

  ClusterBoundary:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: UseTheDataBucket
            Effect: Allow
            Action: [s3:AbortMultipartUpload, s3:DeleteObject, s3:GetObject, s3:ListBucket, s3:PutObject]
            Resource: [!GetAtt DataBucket.Arn, !Sub "${DataBucket.Arn}/*"]
          - Fn::If:
              - ReachesOtherData
              - Sid: UseOtherData
                Effect: Allow
                Action: [s3:AbortMultipartUpload, s3:DeleteObject, s3:GetObject, s3:ListBucket, s3:PutObject]
                Resource: !Ref ReachableData
              - !Ref AWS::NoValue
          - Sid: NeverTheBackups
            Effect: Deny
            Action: [s3:*]
            Resource:
              - !GetAtt Bucket.Arn
              - !Sub ${Bucket.Arn}/*
              - !Sub arn:${AWS::Partition}:s3:::${ReleaseObject}

  # What the control plane may do. PolicyTest holds ServerPolicy to the calls in the code.

  ServerPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: Look
            Effect: Allow
            Action:
              - ec2:DescribeImages
              - ec2:DescribeInstanceTypeOfferings
              - ec2:DescribeInstanceTypes
              - ec2:DescribeInstances
              - ec2:DescribeKeyPairs
              - ec2:DescribeSecurityGroups
              - ec2:DescribeSubnets
              - ec2:DescribeVolumes
              - ec2:DescribeVolumesModifications
            Resource: ["*"]
          - Sid: FindAmazonLinux
            Effect: Allow
            Action: [ssm:GetParameter]
            Resource:
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}::parameter/aws/service/ami-amazon-linux-latest/*
          - Sid: MakeOnlyWhatIsTagged
            Effect: Allow
            Action: [ec2:RunInstances, ec2:CreateSecurityGroup]
            Resource:
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:instance/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:network-interface/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:security-group/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:volume/*
            Condition: {"Null": {aws:RequestTag/airdock:installation: "false"}}
          - Sid: MakeGroupsInThisVpc
            Effect: Allow
            Action: [ec2:CreateSecurityGroup]
            Resource:
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:vpc/${Vpc}
          # The preflight rehearses a launch before the cluster has a group, so any group will do.
          - Sid: LaunchInThePrivateSubnets
            Effect: Allow
            Action: [ec2:RunInstances]
            Resource:
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:subnet/${PrivateA}
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:subnet/${PrivateB}
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:subnet/${PrivateC}
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:security-group/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:key-pair/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:spot-instances-request/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}::image/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}::snapshot/*
          # Or it could tag anything as its own, and then delete it.
          - Sid: TagOnlyWhileMaking
            Effect: Allow
            Action: [ec2:CreateTags]
            Resource:
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:instance/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:network-interface/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:security-group/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:spot-instances-request/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:volume/*
            Condition: {StringEquals: {ec2:CreateAction: [RunInstances, CreateSecurityGroup]}}
          - Sid: TouchOnlyWhatIsTagged
            Effect: Allow
            Action:
              - ec2:AuthorizeSecurityGroupIngress
              - ec2:DeleteSecurityGroup
              - ec2:DeleteVolume
              - ec2:GetConsoleOutput
              - ec2:ModifyVolume
              - ec2:RevokeSecurityGroupIngress
              - ec2:StartInstances
              - ec2:StopInstances
              - ec2:TerminateInstances
            Resource:
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:instance/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:security-group/*
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:volume/*
            Condition: {"Null": {aws:ResourceTag/airdock:installation: "false"}}
          # The same call would otherwise change an instance's user data and security groups.
          - Sid: ChangeOnlyTheType
            Effect: Allow
            Action: [ec2:ModifyInstanceAttribute]
            Resource:
              - !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:instance/*
            Condition:
              "Null": {aws:ResourceTag/airdock:installation: "false", ec2:Attribute/InstanceType: "false"}
          # Whoever may run a note has the rights of its node's role.
          - Sid: GiveNodesOnlyRolesMeantForThem
            Effect: Allow
            Action: [iam:PassRole]
            Resource:
              - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/airdock-nodes/*
              - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/airdock-clusters/*
            Condition: {StringEquals: {iam:PassedToService: ec2.amazonaws.com}}
          - Sid: MakeClustersRolesOnlyUnderTheBoundary
            Effect: Allow
            Action: [iam:CreateRole, iam:PutRolePolicy]
            Resource:
              - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/airdock-clusters/*
            Condition: {StringEquals: {iam:PermissionsBoundary: !Ref ClusterBoundary}}
          - Sid: MakeClustersProfiles
            Effect: Allow
            Action: [iam:AddRoleToInstanceProfile, iam:CreateInstanceProfile]
            Resource:
              - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:instance-profile/airdock-clusters/*
          # What is gone has no path, so IAM judges a repeated call by the name alone.
          - Sid: RemoveClustersRoles
            Effect: Allow
            Action:
              - iam:DeleteInstanceProfile
              - iam:DeleteRole
              - iam:DeleteRolePolicy
              - iam:RemoveRoleFromInstanceProfile
            Resource:
              - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:instance-profile/airdock-clusters/*
              - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:instance-profile/airdock-cluster-*
              - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/airdock-clusters/*
              - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/airdock-cluster-*
          - Sid: FindLeftRoles
            Effect: Allow
            Action: [iam:ListInstanceProfiles, iam:ListRoles]
            Resource: ["*"]
          - Sid: FindTheBoundary
            Effect: Allow
            Action: [iam:GetPolicy]
            Resource: [!Ref ClusterBoundary]
          - Sid: FirstSpotRequestOfTheAccount
            Effect: Allow
            Action: [iam:CreateServiceLinkedRole]
            Resource:
              - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/aws-service-role/spot.amazonaws.com/*
            Condition: {StringEquals: {iam:AWSServiceName: spot.amazonaws.com}}
          # Without DeleteObjectVersion, whatever it deletes or overwrites can be had back for 30 days.
          - Sid: UseTheBucket
            Effect: Allow
            Action: [s3:DeleteObject, s3:GetObject, s3:ListBucket, s3:PutObject]
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
          - Sid: UseTheDataBucket
            Effect: Allow
            Action: [s3:AbortMultipartUpload, s3:DeleteObject, s3:GetObject, s3:ListBucket, s3:PutObject]
            Resource: [!GetAtt DataBucket.Arn, !Sub "${DataBucket.Arn}/*"]

  ServerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: ec2.amazonaws.com}, Action: sts:AssumeRole}
      ManagedPolicyArns: [!Ref ServerPolicy]
      Policies:
        - PolicyName: Machine
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Sid: FetchTheRelease
                Effect: Allow
                Action: s3:GetObject
                Resource: !Sub arn:${AWS::Partition}:s3:::${ReleaseObject}
              - Sid: FetchTheSecrets
                Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: [!If [IsNewKey, !Ref Key, !Ref ExistingKeyArn], !Ref AdminToken, !Ref DatabasePassword]
              - Sid: ShellBySessionManager
                Effect: Allow
                Action:
                  - ssm:UpdateInstanceInformation
                  - ssmmessages:CreateControlChannel
                  - ssmmessages:CreateDataChannel
                  - ssmmessages:OpenControlChannel
                  - ssmmessages:OpenDataChannel
                Resource: "*"
  ServerProfile:
    Type: AWS::IAM::InstanceProfile
    Properties: {Roles: [!Ref ServerRole]}

  # The control plane. Its machines hold no state.

  ServerTemplate:
    Type: AWS::EC2::LaunchTemplate
    Properties:
      LaunchTemplateData:
        ImageId: !Ref Image
        InstanceType: !Ref InstanceType
        IamInstanceProfile: {Arn: !GetAtt ServerProfile.Arn}
        SecurityGroupIds: [!Ref ServerGroup]
        MetadataOptions: {HttpTokens: required, HttpPutResponseHopLimit: 1}
        BlockDeviceMappings:
          - {DeviceName: /dev/xvda, Ebs: {VolumeType: gp3, VolumeSize: 20, Encrypted: true, DeleteOnTermination: true}}
        UserData:
          Fn::Base64: !Sub
            - |
              #!/bin/bash
              set -euo pipefail
              export AWS_DEFAULT_REGION=${AWS::Region}
              trap '/opt/aws/bin/cfn-signal -e $? --stack ${AWS::StackName} --resource Servers --region ${AWS::Region}' EXIT

              # Another program may hold the package database during the first boot.
              for try in 1 2 3 4 5; do
                dnf install -y java-17-amazon-corretto-headless python3-pip aws-cfn-bootstrap && break
                [ "$try" -lt 5 ]
                sleep "$((try * 5))"
              done
              aws s3 cp --only-show-errors s3://${ReleaseObject} /var/tmp/airdock.tar.gz
              echo '${ReleaseSha256}  /var/tmp/airdock.tar.gz' | sha256sum --check
              tar -xzf /var/tmp/airdock.tar.gz --no-same-owner -C /opt
              rm /var/tmp/airdock.tar.gz
              curl -fsS --retry 5 -o /etc/pki/rds.pem \
                https://truststore.pki.rds.amazonaws.com/${AWS::Region}/${AWS::Region}-bundle.pem

              install -d -m 0700 /etc/airdock
              secret() { aws secretsmanager get-secret-value --secret-id "$1" --query SecretString --output text; }
              secret '${KeyArn}' >/etc/airdock/key
              secret '${AdminToken}' >/etc/airdock/admin-token
              secret '${DatabasePassword}' >/etc/airdock/database-password
              cat >/etc/airdock/server.yaml <<'SETTINGS'
              server.address: 0.0.0.0
              # Longer than the balancer keeps an idle connection, or it would send into one that is closing.
              server.tomcat.keep-alive-timeout: 16m
              spring.datasource:
                url: jdbc:postgresql://${Database.Endpoint.Address}:5432/airdock?sslmode=verify-full&sslrootcert=/etc/pki/rds.pem
                username: airdock
              airdock:
                tls-proxy: true
                console-url: https://${DomainName}
                gateway.url: https://clusters.${DomainName}
                storage: {bucket: ${Bucket}, region: ${AWS::Region}}
                data.bucket: ${DataBucket}
                agents.urls: wss://agents.${DomainName}:7421
                ec2: {control-plane-sources: ${ServerGroup}, regions: ${AWS::Region}, role-boundary: "${ClusterBoundary}"}
              SETTINGS

              cp /opt/airdock/deploy/airdock.service /etc/systemd/system/
              systemctl enable --now airdock
              curl -fs --retry 100 --retry-delay 3 --retry-all-errors http://127.0.0.1:7420/actuator/health/readiness ||
                { journalctl --no-pager -n 20 -u airdock; exit 1; }
            - KeyArn: !If [IsNewKey, !Ref Key, !Ref ExistingKeyArn]
  # Health is EC2's, not the balancer's: a database that is away must not have every machine replaced.
  Servers:
    Type: AWS::AutoScaling::AutoScalingGroup
    DependsOn: [RouteToNat, RouteToS3, RoutesOfPrivateA, RoutesOfPrivateB]
    CreationPolicy:
      ResourceSignal: {Count: !Ref Replicas, Timeout: PT20M}
    UpdatePolicy:
      AutoScalingRollingUpdate:
        {MinInstancesInService: 1, MaxBatchSize: 1, WaitOnResourceSignals: true, PauseTime: PT20M}
    Properties:
      LaunchTemplate: {LaunchTemplateId: !Ref ServerTemplate, Version: !GetAtt ServerTemplate.LatestVersionNumber}
      MinSize: !Ref Replicas
      DesiredCapacity: !Ref Replicas
      MaxSize: "4"
      VPCZoneIdentifier: [!Ref PrivateA, !Ref PrivateB]
      TargetGroupARNs: [!Ref ApiTargets, !Ref GatewayTargets, !Ref AgentsTargets]
      Tags: [{Key: Name, Value: !Sub "${AWS::StackName}-server", PropagateAtLaunch: true}]

  # The console, the API and the gateway. TLS ends at the balancer.

  Certificate:
    Type: AWS::CertificateManager::Certificate
    Properties:
      DomainName: !Ref DomainName
      SubjectAlternativeNames: [!Sub "*.clusters.${DomainName}"]
      ValidationMethod: DNS
      DomainValidationOptions:
        - {DomainName: !Ref DomainName, HostedZoneId: !Ref HostedZoneId}
        - {DomainName: !Sub "*.clusters.${DomainName}", HostedZoneId: !Ref HostedZoneId}
  ApiBalancer:
    Type: AWS::ElasticLoadBalancingV2::LoadBalancer
    DependsOn: InternetAttachment
    Properties:
      Type: application
      Scheme: internet-facing
      Subnets: [!Ref PublicA, !Ref PublicB]
      SecurityGroups: [!Ref ApiGroup]
      LoadBalancerAttributes:
        # Above the longest poll, of 900 s.
        - {Key: idle_timeout.timeout_seconds, Value: "930"}
        - {Key: routing.http.drop_invalid_header_fields.enabled, Value: "true"}
  ApiTargets:
    Type: AWS::ElasticLoadBalancingV2::TargetGroup
    Properties:
      VpcId: !Ref Vpc
      Protocol: HTTP
      Port: 7420
      HealthCheckPath: /actuator/health/readiness
      HealthCheckIntervalSeconds: 10
      HealthyThresholdCount: 2
      TargetGroupAttributes: [{Key: deregistration_delay.timeout_seconds, Value: "45"}]
  ApiListener:
    Type: AWS::ElasticLoadBalancingV2::Listener
    Properties:
      LoadBalancerArn: !Ref ApiBalancer
      Protocol: HTTPS
      Port: 443
      SslPolicy: ELBSecurityPolicy-TLS13-1-2-2021-06
      Certificates: [{CertificateArn: !Ref Certificate}]
      DefaultActions: [{Type: forward, TargetGroupArn: !Ref ApiTargets}]
  GatewayTargets:
    Type: AWS::ElasticLoadBalancingV2::TargetGroup
    Properties:
      VpcId: !Ref Vpc
      Protocol: HTTP
      Port: 7422
      HealthCheckPort: "7420"
      HealthCheckPath: /actuator/health/readiness
      HealthCheckIntervalSeconds: 10
      HealthyThresholdCount: 2
      TargetGroupAttributes: [{Key: deregistration_delay.timeout_seconds, Value: "45"}]
  GatewayRule:
    Type: AWS::ElasticLoadBalancingV2::ListenerRule
    Properties:
      ListenerArn: !Ref ApiListener
      Priority: 1
      Conditions: [{Field: host-header, HostHeaderConfig: {Values: [!Sub "*.clusters.${DomainName}"]}}]
      Actions: [{Type: forward, TargetGroupArn: !Ref GatewayTargets}]

  # The agents' port. It is passed through as TCP, since agents trust only the control plane's own authority.

  AgentsBalancer:
    Type: AWS::ElasticLoadBalancingV2::LoadBalancer
    Properties:
      Type: network
      Scheme: internal
      Subnets: [!Ref PrivateA, !Ref PrivateB]
      SecurityGroups: [!Ref AgentsGroup]
      LoadBalancerAttributes: [{Key: load_balancing.cross_zone.enabled, Value: "true"}]
  AgentsTargets:
    Type: AWS::ElasticLoadBalancingV2::TargetGroup
    Properties:
      VpcId: !Ref Vpc
      Protocol: TCP
      Port: 7421
      HealthCheckProtocol: HTTP
      HealthCheckPort: "7420"
      HealthCheckPath: /actuator/health/readiness
      HealthCheckIntervalSeconds: 10
      HealthyThresholdCount: 2
      TargetGroupAttributes:
        - {Key: deregistration_delay.timeout_seconds, Value: "10"}
        - {Key: deregistration_delay.connection_termination.enabled, Value: "true"}
        # Behind two balancer addresses, one node's own address and port could come twice.
        - {Key: preserve_client_ip.enabled, Value: "false"}
  AgentsListener:
    Type: AWS::ElasticLoadBalancingV2::Listener
    Properties:
      LoadBalancerArn: !Ref AgentsBalancer
      Protocol: TCP
      Port: 7421
      DefaultActions: [{Type: forward, TargetGroupArn: !Ref AgentsTargets}]

  Names:
    Type: AWS::Route53::RecordSetGroup
    Properties:
      HostedZoneId: !Ref HostedZoneId
      RecordSets:
        - Name: !Ref DomainName
          Type: A
          AliasTarget: {DNSName: !GetAtt ApiBalancer.DNSName, HostedZoneId: !GetAtt ApiBalancer.CanonicalHostedZoneID}
        # An origin for each cluster.
        - Name: !Sub "*.clusters.${DomainName}"
          Type: A
          AliasTarget: {DNSName: !GetAtt ApiBalancer.DNSName, HostedZoneId: !GetAtt ApiBalancer.CanonicalHostedZoneID}
        # Nodes keep this name for life, so it must outlast any one balancer.
        - Name: !Sub agents.${DomainName}
          Type: A
          AliasTarget:
            {DNSName: !GetAtt AgentsBalancer.DNSName, HostedZoneId: !GetAtt AgentsBalancer.CanonicalHostedZoneID}

Outputs:
  Url:
    Description: The console, and AIRDOCK_URL.
    Value: !Sub https://${DomainName}
  AdminTokenArn:
    Description: The secret that holds AIRDOCK_TOKEN.
    Value: !Ref AdminToken
  Subnets:
    Description: For a spec's subnets.
    Value: !Sub "[${PrivateA}, ${PrivateB}, ${PrivateC}]"
  KeyArn:
    Description: The secret that holds the database's key.
    Value: !If [IsNewKey, !Ref Key, !Ref ExistingKeyArn]
  BucketName:
    Value: !Ref Bucket
  DataBucketName:
    Value: !Ref DataBucket
  DatabaseId:
    Value: !Ref Database
